#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topicsmith {

struct MailPart {
  std::string text;
  bool is_html = false;
  bool is_enclosed = false;  // it belongs to a message that this one forwards as an attachment
};

/// A message as a mail program shows it, all in UTF-8.
struct MailMessage {
  std::string id;
  std::string subject;
  std::string sender;  // the name, or else the address
  std::string address;
  std::vector<std::string> recipients;
  std::string date;  // ISO, in the sender's zone
  bool answers_another = false;
  std::vector<MailPart> parts;           // of alternatives, only the richest
  std::vector<std::string> attachments;  // their names
  bool is_encrypted = false;
  bool has_unmarked_bytes = false;  // that are not UTF-8, where no charset is declared
};

/// Nothing if the bytes do not start as a message does. Text that declares no charset and is not UTF-8 is read in
/// `usual_charset`. Throws an Error if GMime is not installed.
std::optional<MailMessage> parse_message(std::string_view bytes, const std::string& usual_charset);

}  // namespace topicsmith
