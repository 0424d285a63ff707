#pragma once

#include <map>
#include <vector>

#include "topicsmith/model/collection.h"

namespace topicsmith {

/// Which documents each pass reads. Topics take many passes to form, but need only some tens of documents each for
/// it; the rest of a large corpus just sharpens their rarer words, which takes few. So the perplexity settles on a
/// first sample, and then two passes read four times as many documents, again and again, up to all.
struct SamplePlan {
  static SamplePlan of(std::size_t documents, std::size_t topics, bool goes_on);

  std::size_t first = 0;           // documents
  std::vector<std::size_t> later;  // by pass, once those have settled
};

/// Samples of a collection, each made when it is first needed and kept for the next level.
class GrowingSamples {
 public:
  /// The collection must outlive it.
  explicit GrowingSamples(const Collection& whole) : whole_(whole) {}

  /// The collection itself, if it has no more documents.
  const Collection& of_size(std::size_t documents, const Context& context);

 private:
  const Collection& whole_;
  std::map<std::size_t, Collection> samples_;
};

}  // namespace topicsmith
