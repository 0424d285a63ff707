#include "topicsmith/formats/tokens/sorted_counts.h"

#include <algorithm>

namespace topicsmith {

void SortedCounts::add(const CountEntry& entry) {
  open_.push_back(entry);
  if (open_.size() == run_size_) end_run();
}

void SortedCounts::end_run() {
  std::ranges::stable_sort(open_, {}, &CountEntry::document);
  const std::size_t first = scratch_.size() / sizeof(CountEntry);
  scratch_.write_values<CountEntry>(first, open_);
  runs_.push_back({{first, first + open_.size()}});
  open_.clear();
  queue_run(runs_.size() - 1);
}

void SortedCounts::queue_run(std::size_t index) {
  Run& run = runs_[index];
  if (run.buffer.empty() && run.unread.size() > 0) {
    run.buffer.resize(std::min<std::size_t>(run.unread.size(), 1024));
    scratch_.read_values<CountEntry>(run.unread.begin, run.buffer);
    run.unread.begin += run.buffer.size();
    std::ranges::reverse(run.buffer);
  }
  if (!run.buffer.empty()) heads_.emplace(run.buffer.back().document, index);
}

std::optional<CountEntry> SortedCounts::next() {
  if (!open_.empty()) end_run();
  if (heads_.empty()) return std::nullopt;
  const std::size_t index = heads_.top().second;
  heads_.pop();
  const CountEntry entry = runs_[index].buffer.back();
  runs_[index].buffer.pop_back();
  queue_run(index);
  return entry;
}

}  // namespace topicsmith
