#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "topicsmith/base/column.h"
#include "topicsmith/model/model.h"
#include "topicsmith/search/index_pieces.h"
#include "topicsmith/search/postings.h"

namespace topicsmith {

struct IndexSummary {
  std::uint64_t empty = 0;
  double theta_sparsity = 0;  // the share of zeros among the other documents' subject topics
};

/// The topic vectors of a corpus at one level of a model, and their inverted index, mapped from disk.
class TopicIndex {
 public:
  TopicIndex(const IndexPieces& stored, std::size_t level, std::span<const Topic> topics);

  /// Writes one piece. Infers every document with the final Φ, just as a new text would be.
  static IndexSummary write(const std::filesystem::path& folder, const Model& model, std::size_t level,
                            const Collection& collection, const Context& context);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] std::span<const float> theta(std::size_t document) const {
    const auto [piece, row] = rows_.place_of(document);
    return pieces_[piece].theta.slice(row * topics_, topics_);
  }
  /// The weight of the document's tokens that the model explains.
  [[nodiscard]] float length(std::size_t document) const {
    const auto [piece, row] = rows_.place_of(document);
    return pieces_[piece].lengths[row];
  }
  /// Then its θ is only the uniform start.
  [[nodiscard]] bool is_empty(std::size_t document) const { return length(document) == 0; }

  [[nodiscard]] std::size_t subjects() const { return subjects_; }
  /// θ over the subject topics alone, renormalised; zeros if they have no share or the document is empty.
  void subject_shares(std::size_t document, std::vector<float>& shares) const;
  /// The Euclidean norms of those, by document.
  [[nodiscard]] std::span<const float> norms() const;
  /// The documents with that share of a topic at `floor` or above, ascending.
  [[nodiscard]] std::span<const Posting> postings(std::size_t topic) const;
  /// EM leaves traces of every topic, which would make the index dense.
  static float floor(std::size_t subjects) { return std::min(0.01F, 1 / static_cast<float>(subjects)); }

 private:
  struct Piece {
    Column<float> theta;
    Column<float> lengths;
    Column<float> norms;
    ListColumn<Posting> postings;
  };

  /// What is joined from several pieces, when it is first asked for.
  struct Joined {
    std::mutex mutex;
    std::vector<float> norms;
    std::map<std::size_t, std::vector<Posting>> postings;  // by topic
  };

  std::size_t topics_;
  std::size_t subjects_;
  RowMap rows_;
  std::vector<Piece> pieces_;
  std::shared_ptr<Joined> joined_ = std::make_shared<Joined>();
};

/// Such as "theta-1".
std::string level_file(std::string_view name, std::size_t level);

/// The first `subjects` of θ, scaled to sum to 1; zeros if they have no share.
void subject_shares(std::span<const float> theta, std::size_t subjects, std::vector<float>& shares);

}  // namespace topicsmith
