#pragma once

#include <cstdint>
#include <queue>
#include <vector>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/scratch.h"
#include "topicsmith/formats/options.h"

namespace topicsmith {

struct CountEntry {
  std::uint64_t document;
  std::uint32_t word;
  float count;
};

/// Orders entries by document, and otherwise as they came, in bounded memory: sorted runs go to a Scratch and are
/// then merged.
class SortedCounts : public Stream<CountEntry> {
 public:
  explicit SortedCounts(const std::filesystem::path& scratch_folder, std::size_t run_size = std::size_t{1} << 20)
      : scratch_(scratch_folder), run_size_(run_size) {}

  /// Not after the first `next`.
  void add(const CountEntry& entry);
  std::optional<CountEntry> next() override;

 private:
  struct Run {
    Range unread;                    // in the scratch
    std::vector<CountEntry> buffer;  // the next entry last
  };
  using Head = std::pair<std::uint64_t, std::size_t>;  // a run's next document, and the run

  void end_run();
  void queue_run(std::size_t index);

  Scratch scratch_;
  std::size_t run_size_;
  std::vector<CountEntry> open_;
  std::vector<Run> runs_;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads_;
};

}  // namespace topicsmith
