#pragma once

#include <span>
#include <string>
#include <string_view>

#include "topicsmith/corpus/amount.h"
#include "topicsmith/model/regularizer_spec.h"

// Pieces of English for methods, findings and the history. None repeats a user's text.
namespace topicsmith {

/// "a", "a and b", "a, b and c".
std::string listed(std::span<const std::string> items);

/// If it starts with an ASCII letter.
std::string capitalized(std::string text);

/// Or "were".
const char* was(std::uint64_t count);

/// 18,846.
std::string with_commas(std::uint64_t number);

/// "40%", or "5 documents".
std::string documents_in_words(Amount amount);

/// What it does and how strongly, as "decorrelation of the topics (τ = 0.05)".
std::string regularizer_in_words(const RegularizerSpec& spec);

}  // namespace topicsmith
