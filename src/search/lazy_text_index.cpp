#include "topicsmith/search/lazy_text_index.h"

namespace topicsmith {

LazyTextIndex::LazyTextIndex(const std::filesystem::path& folder, const Corpus& corpus) : corpus_(corpus) {
  if (TextIndex::is_in(folder)) files_.emplace(folder);
}

const TextIndex& LazyTextIndex::get(const Context& context) const {
  std::unique_lock lock(mutex_);
  if (index_) return *index_;
  // Not under the lock: while this thread waits for its parallel loop, it may be given another query to run.
  lock.unlock();
  auto made = files_ ? std::make_shared<const TextIndex>(*files_) : std::make_shared<const TextIndex>(corpus_, context);
  lock.lock();
  if (!index_) index_ = std::move(made);
  return *index_;
}

}  // namespace topicsmith
