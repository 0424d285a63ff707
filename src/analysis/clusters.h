#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "topicsmith/search/indexed_corpus.h"

// A cluster is documents that tell little more than one of them does: copies, the passages of one text, or the periods
// of one client. Tests take clusters to be independent, and documents not.
namespace topicsmith {

/// By document, the number of the first in its cluster.
using Clusters = std::vector<std::size_t>;

/// What documents were cut from. A part's id is that of its whole, this mark and a number or a date.
enum class Whole : char { kNone = 0, kText = '#', kClient = '@' };

/// The id itself, if it is not a part's.
std::string_view id_of_whole(std::string_view id, Whole whole);

/// Finds the clusters of one corpus when they are first asked for. Many threads may use it.
class LazyClusters {
 public:
  /// The corpus must outlive it.
  LazyClusters(const IndexedCorpus& indexed, Whole whole) : indexed_(indexed), whole_(whole) {}

  [[nodiscard]] const Clusters& get(const Context& context) const;

 private:
  const IndexedCorpus& indexed_;
  Whole whole_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const Clusters> found_;
};

/// Some documents, cluster by cluster. It only refers to its arguments.
class ClusteredSample {
 public:
  ClusteredSample(std::span<const std::size_t> documents, const Clusters& clusters);

  [[nodiscard]] std::span<const std::size_t> documents() const { return documents_; }
  [[nodiscard]] std::size_t clusters() const { return starts_.size() - 1; }
  /// The places in documents() of one of its clusters.
  [[nodiscard]] std::span<const std::size_t> places(std::size_t cluster) const {
    return std::span(places_).subspan(starts_[cluster], starts_[cluster + 1] - starts_[cluster]);
  }
  /// What that cluster is in the whole corpus. These ascend.
  [[nodiscard]] std::size_t id(std::size_t cluster) const { return ids_[documents_[places_[starts_[cluster]]]]; }

 private:
  std::span<const std::size_t> documents_;
  std::span<const std::size_t> ids_;
  std::vector<std::size_t> places_;
  std::vector<std::size_t> starts_;
};

}  // namespace topicsmith
