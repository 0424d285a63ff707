#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "topicsmith/base/column.h"
#include "topicsmith/model/model.h"

namespace topicsmith {

struct IndexSummary {
  std::uint64_t empty = 0;
  double theta_sparsity = 0;  // the share of zeros among the other documents' subject topics
};

/// The topic vectors of a corpus at one level of a model, mapped from disk.
class TopicIndex {
 public:
  TopicIndex(const std::filesystem::path& folder, std::size_t level, std::size_t topics);

  /// Infers every document with the final Φ, just as a new text would be.
  static IndexSummary write(const std::filesystem::path& folder, const Model& model, std::size_t level,
                            const Collection& collection, const Context& context);

  [[nodiscard]] std::size_t size() const { return lengths_.size(); }
  [[nodiscard]] std::span<const float> theta(std::size_t document) const {
    return theta_.slice(document * topics_, topics_);
  }
  /// The weight of the document's tokens that the model explains.
  [[nodiscard]] float length(std::size_t document) const { return lengths_[document]; }
  /// Then its θ is only the uniform start.
  [[nodiscard]] bool is_empty(std::size_t document) const { return length(document) == 0; }

  /// Up to twenty documents whose largest subject topic this is, the most typical first.
  [[nodiscard]] std::span<const std::uint64_t> typical(std::size_t topic) const { return typical_[topic]; }

 private:
  std::size_t topics_;
  Column<float> theta_;
  Column<float> lengths_;
  ListColumn<std::uint64_t> typical_;
};

}  // namespace topicsmith
