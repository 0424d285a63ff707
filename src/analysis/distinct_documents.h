#pragma once

#include <map>
#include <memory>

#include "topicsmith/corpus/boilerplate.h"
#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// Documents' numbers on the two sides of an append or a date, ascending.
struct OldAndRecent {
  std::vector<std::size_t> old;
  std::vector<std::size_t> recent;
};

/// Documents that a test may take to be independent. Of a set of copies, and of the passages of one text, it has one,
/// drawn at random: the earliest would make a topic that is rich in copies seem to shrink.
struct DistinctDocuments : OldAndRecent {
  /// Of many old documents it reads a sample.
  DistinctDocuments(const IndexedCorpus& indexed, const OldAndRecent& all, bool has_passages, const Context& context);

  /// Found anew, since the recent documents may bring their own. Null for purchases.
  std::shared_ptr<const Boilerplate> boilerplate;
  /// For each recent document that copies no old one, the one that stands for its copies; mostly that is itself.
  std::map<std::size_t, std::size_t> stand_ins;
  std::size_t recent_copies = 0;  // of old documents, or of each other
};

/// Up to `count` of them, evenly spread.
std::vector<std::size_t> some_of(std::span<const std::size_t> documents, std::size_t count);

}  // namespace topicsmith
