#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// How Russian terms are shown. All is in lower case.
namespace topicsmith {

/// A spelling, and how often a corpus has it.
struct FormUses {
  std::string_view form;
  std::uint64_t uses;
};

/// For a stem: the dictionary form that most of its uses are forms of, else a form that looks like a nominative, else
/// the commonest. It always has that stem, so no two terms are shown alike. `forms` are its spellings, commonest first.
std::string russian_dictionary_form(std::string_view stem, std::span<const FormUses> forms);

/// Whether it ends as an adjective in the nominative does.
bool is_nominative_adjective(std::string_view word);

/// Adjectives and their noun in the nominative singular: фигурное катание of фигурному катанию. Any other phrase stays.
std::string nominative_phrase(const std::string& phrase);

}  // namespace topicsmith
