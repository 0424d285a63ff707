#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "topicsmith/search/query_reader.h"

namespace topicsmith {

/// Making a QueryReader takes longer than a typed query, so an open workspace keeps those that are idle.
class ReaderPool {
 public:
  /// One that throws may be left halfway through a text, and is not kept.
  template <class Use>
  auto with_reader(const IndexedCorpus& indexed, const Use& use) {
    std::unique_lock lock(mutex_);
    std::unique_ptr<QueryReader> reader;
    if (!idle_.empty()) {
      reader = std::move(idle_.back());
      idle_.pop_back();
    }
    lock.unlock();
    if (!reader) reader = std::make_unique<QueryReader>(indexed);
    auto result = use(*reader);
    lock.lock();
    idle_.push_back(std::move(reader));
    return result;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<QueryReader>> idle_;
};

}  // namespace topicsmith
