#pragma once

#include <span>
#include <string_view>

#include "topicsmith/text/language.h"

// By CLD2, from a few hundred bytes of a text.
namespace topicsmith {

/// Null unless it is plain, and one of languages().
const Language* sure_language(std::string_view text);

/// The best guess among some languages, however short the text; null if none of them is likely.
const Language* likeliest_language(std::string_view text, std::span<const Language* const> choices);

/// The share of the texts that are plainly in another language than English, of those with letters.
double foreign_share(std::span<const std::string_view> texts);

}  // namespace topicsmith
