#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "topicsmith/search/text_index.h"

namespace topicsmith {

/// Most commands, and most queries, need no index of the text. So it is opened when the first does, or made in memory
/// if the folder has none. The corpus must outlive it, and many threads may use it.
class LazyTextIndex {
 public:
  LazyTextIndex(const std::filesystem::path& folder, const Corpus& corpus);

  [[nodiscard]] const TextIndex& get(const Context& context) const;

 private:
  const Corpus& corpus_;
  std::optional<TextIndex::Files> files_;  // mapped at once, so that they outlast a prune
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const TextIndex> index_;
};

}  // namespace topicsmith
