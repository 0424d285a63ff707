#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "topicsmith/search/document_set.h"

namespace topicsmith {

struct ScoredDocument {
  std::size_t document;
  double score;
};

/// Postings are added up for a few thousand documents at a time, so that their scores stay in the processor's cache.
void for_each_tile(std::size_t documents, const Context& context, FunctionRef<void(Range)> visit);

/// Puts the best `count` first, as keep_best() orders them, and returns those.
std::span<ScoredDocument> bring_best_forward(std::span<ScoredDocument> scored, std::size_t count);

/// Keeps the best `count`, best first, with ties in input order.
void keep_best(std::vector<ScoredDocument>& scored, std::size_t count);

/// Gathers the best `count` of the documents that it is offered, in input order.
class TopDocuments {
 public:
  TopDocuments(std::size_t count, float floor) : count_(count), floor_(floor) {}

  /// What is offered must score above it. It rises, but never above the last of the best.
  [[nodiscard]] float floor() const { return floor_; }
  void offer(std::size_t document, float score);
  std::vector<ScoredDocument> take();

 private:
  std::size_t count_;
  float floor_;
  std::vector<ScoredDocument> best_;
};

}  // namespace topicsmith
