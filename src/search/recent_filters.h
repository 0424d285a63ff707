#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <utility>

#include "topicsmith/search/conditions.h"

namespace topicsmith {

struct IndexedCorpus;

/// The last sixteen things that were made, by their keys. Many threads may use it.
template <class Key, class Value>
class Recent {
 public:
  /// `make` runs outside the lock, as its parallel loops may take up a task that calls this.
  std::shared_ptr<const Value> get(const Key& key, const auto& make) {
    constexpr std::size_t kKept = 16;
    std::unique_lock lock(mutex_);
    for (const auto& [known, value] : kept_) {
      if (known == key) return value;
    }
    lock.unlock();
    std::shared_ptr<const Value> value = make();
    lock.lock();
    kept_.emplace_front(key, value);
    if (kept_.size() > kKept) kept_.pop_back();
    return value;
  }

 private:
  std::mutex mutex_;
  std::deque<std::pair<Key, std::shared_ptr<const Value>>> kept_;  // the newest first
};

/// Reading a field of every document takes far longer than a search, and a person tries many values of one field, and
/// many queries under one filter. So the last few columns and results are kept. It serves one corpus.
class RecentFilters {
 public:
  /// The documents that pass the conditions, and whose main topic is one of `topics` if any are given. Where documents
  /// have no field of that name, a condition on "topic" is about their main topic too.
  std::shared_ptr<const DocumentSet> apply(const IndexedCorpus& indexed, const std::vector<Condition>& conditions,
                                           const std::vector<std::string>& topics, const Context& context);

 private:
  DocumentSet within(const IndexedCorpus& indexed, std::span<const std::string> topics);
  DocumentSet having(const IndexedCorpus& indexed, std::span<const Condition> alternatives, const Context& context);

  Recent<std::string, FieldColumn> columns_;
  Recent<std::string, DocumentSet> topics_;
  Recent<std::pair<std::vector<Condition>, std::vector<std::string>>, DocumentSet> results_;
};

}  // namespace topicsmith
