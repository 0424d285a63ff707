#pragma once

#include <string>
#include <string_view>

#include "topicsmith/corpus/record.h"

namespace topicsmith {

/// Vowpal Wabbit and UCI text have no quoting, so a colon, whitespace or a leading bar is written as a sign that looks
/// like it: 12꞉30, new␣york. Tokens from BigARTM's files are unescaped, so a token survives a trip through them.
std::string escape_token(std::string_view token, bool whitespace_only = false);
std::string unescape_token(std::string_view text);
/// If not, unescaping changes no part of it.
bool may_be_escaped(std::string_view text);

/// Throws unless the token is UTF-8 within the limit.
void check_token(std::string_view token, const SourceLine& place);

/// Whether a weight is large enough to count. Throws if it is negative, not finite or past the limit.
bool check_weight(double weight, std::string_view token, const SourceLine& place);

/// Adds a token to a record that has no text of its own, and shows it in the text.
void add_shown_token(Record& record, std::string_view modality, std::string_view token, double weight);

/// Whether a number follows its first colon, as in word:2.
bool has_weight(std::string_view field);

}  // namespace topicsmith
