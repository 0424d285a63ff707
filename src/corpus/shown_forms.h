#pragma once

#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/corpus/vocabulary.h"
#include "topicsmith/text/normalizer.h"

// How words and phrases are shown: as a native reader writes them.
namespace topicsmith {

struct SpellingUses {
  TokenId token;
  const Term* term;
  std::uint64_t uses;
  std::uint64_t case_votes;  // see Occurrence
};

/// Gives each of these tokens its commonest spelling, or for Russian its dictionary form, with the capitals that it
/// mostly has inside a sentence. Of equally common spellings it takes the shortest.
void choose_word_forms(std::span<const SpellingUses> spellings, bool is_prose, bool has_russian, Vocabulary& vocabulary,
                       const Context& context);

/// From a phrase's spellings with their uses, once its words have their forms. A Russian one is in the nominative if
/// the corpus has it so.
std::string choose_phrase_form(std::span<const std::pair<std::string, std::uint64_t>> spellings,
                               std::span<const TokenId> words, const Vocabulary& vocabulary);

/// A word in lower case, with the capitals of another form of it: hunde and Hund give Hunde.
std::string with_capitals_of(std::string word, std::string_view model);

/// For files in which a form must name one token. Two languages may give one word two stems, and the later of those is
/// then written as visa~2.
Vocabulary with_distinct_forms(Vocabulary vocabulary);

}  // namespace topicsmith
