#pragma once

#include <optional>
#include <vector>

#include "topicsmith/corpus/token_rows.h"
#include "topicsmith/corpus/wording.h"
#include "topicsmith/model/model.h"

namespace topicsmith {

/// For each topic of a level, some documents' numbers.
using TopicDocuments = std::vector<std::vector<std::size_t>>;

/// A text in a model's terms, less its boilerplate.
struct KnownText {
  std::vector<TokenCount> cells;  // dictionary rows, each once, with their undamped counts
  double unknown_words = 0;       // of prose: how many the dictionary lacks, stop words apart
  VectorsView vectors;
};

/// The number of a text's tokens that are unknown, each at the weight that boilerplate leaves it.
double weigh_unknown(const Dictionary& dictionary, const Wording& wording, FunctionRef<bool(std::size_t)> is_unknown);

/// Stored documents beside a model of them. It only refers to those.
struct ModelledCorpus {
  /// Replaces `text` with a document.
  void read(std::size_t number, KnownText& text) const;

  const Corpus& corpus;
  const Vocabulary& vocabulary;
  const Model& model;
  bool is_prose;

  // By the corpus's token.
  TokenRows rows{model.dictionary, vocabulary};
  std::vector<TokenHash> hashes =
      model.dictionary.weighting().boilerplate ? hash_tokens(vocabulary) : std::vector<TokenHash>();
};

}  // namespace topicsmith
