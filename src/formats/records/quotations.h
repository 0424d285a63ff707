#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "topicsmith/base/error.h"

// Tells a message's own words from those that it quotes.
namespace topicsmith {

enum class MailKind : std::uint8_t { kNew, kReply, kForward };

struct Subject {
  std::string_view bare;  // without Re:, Fwd: and a mailing list's [tag] before them
  MailKind kind;          // by the first of those
};

Subject read_subject(std::string_view subject);

/// The text of HTML, with > before each line that it quotes. Only in a reply is every <blockquote> a quotation.
std::string mail_html_text(std::string_view html, MailKind kind, const SourceLine& place);

/// Without what is quoted from earlier messages, and without the lines that introduce that. What is forwarded stays,
/// since it may be nowhere else, but loses its headers and its marks of quotation.
std::string own_words(std::string_view text, MailKind kind);

}  // namespace topicsmith
