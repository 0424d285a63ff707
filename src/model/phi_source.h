#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>
#include <span>

#include "topicsmith/base/column.h"
#include "topicsmith/model/phi.h"

namespace topicsmith {

/// Gives the rows of a Φ that is not in memory, as they are asked for. Many threads may use it.
class PhiSource {
 public:
  /// What is known of a Φ that is in a workspace.
  struct Stored {
    static constexpr std::size_t kTopTokens = 100;

    std::filesystem::path folder;
    std::vector<Range> modalities;
    ListColumn<WeightedToken> tops;  // top_tokens() of each modality
  };

  PhiSource(std::size_t tokens, std::size_t topics, bool sparse) : rows(tokens), columns(topics), is_sparse(sparse) {}
  PhiSource(const PhiSource&) = delete;
  PhiSource& operator=(const PhiSource&) = delete;
  virtual ~PhiSource() = default;

  /// A Φ in memory, in which only these ascending runs of rows may be read.
  [[nodiscard]] virtual Phi read(std::span<const Range> runs) const = 0;

  /// Read once and kept.
  [[nodiscard]] const Phi& whole() const;
  /// Notes that so many rows are wanted. True once single rows have cost about as much as the whole does.
  [[nodiscard]] bool is_worth_whole(std::size_t wanted) const;

  const std::size_t rows;
  const std::size_t columns;
  const bool is_sparse;
  std::optional<Stored> stored;

 private:
  mutable std::atomic<std::size_t> spent_ = 0;  // in rows of the whole
  mutable std::atomic<bool> has_whole_ = false;
  mutable std::mutex mutex_;
  mutable Phi whole_;
};

}  // namespace topicsmith
