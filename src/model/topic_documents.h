#pragma once

#include <optional>
#include <vector>

#include "topicsmith/model/model.h"

namespace topicsmith {

/// For each topic of a level, some documents' numbers.
using TopicDocuments = std::vector<std::vector<std::size_t>>;

/// Stored documents beside a model of them. It only refers to its parts.
struct ModelledCorpus {
  const Corpus& corpus;
  const Vocabulary& vocabulary;
  const Model& model;
  bool is_prose;
  std::vector<std::optional<TokenId>> rows = model.dictionary.rows_of(vocabulary);  // by the corpus's token
};

}  // namespace topicsmith
