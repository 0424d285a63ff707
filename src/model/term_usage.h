#pragma once

#include <span>
#include <string>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// How some documents of prose write a word or a phrase.
struct TermUsage {
  std::string form;  // its commonest spelling there; empty if it is not found
  std::size_t uses = 0;
  std::size_t form_uses = 0;  // in that spelling
  double as_verb = 0;         // the share of its uses where the words around it are those of a verb
};

/// Reads the first use of these words in a row, stop words apart, in each of the documents. Only English tells of
/// verbs.
TermUsage read_usage(std::span<const TokenId> words, const Corpus& corpus, std::span<const std::size_t> documents);

}  // namespace topicsmith
