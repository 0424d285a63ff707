#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "topicsmith/search/index_pieces.h"
#include "topicsmith/search/main_topic.h"
#include "topicsmith/search/postings.h"
#include "topicsmith/search/theta_file.h"

namespace topicsmith {

/// For each topic of a level before an edit, its place after it, or −1 if it is gone. The others keep their order.
using TopicPlaces = std::vector<std::int32_t>;

/// The topic vectors of a corpus at one level of a model, and their inverted index, mapped from disk. A patch has the
/// documents in the postings of the topics that its edit changed. The others lose their traces of those that are gone.
class TopicIndex {
 public:
  TopicIndex(const IndexPieces& stored, const Model& model, std::size_t level);

  /// Makes a patch of the piece in that folder, which is of these documents, ascending.
  static void mark_as_patch(const std::filesystem::path& folder, std::span<const std::size_t> documents,
                            const RowMap& rows, const TopicPlaces& places);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  /// Replaces `entries` with a document's θ.
  void read(std::size_t document, ThetaEntries& entries) const;
  /// The same in full.
  [[nodiscard]] std::vector<float> theta(std::size_t document) const;
  /// The weight of the document's tokens that the model explains.
  [[nodiscard]] float length(std::size_t document) const {
    const auto [piece, row] = place_of(document);
    return pieces_[piece].lengths[row];
  }
  /// Then its θ is only the uniform start.
  [[nodiscard]] bool is_empty(std::size_t document) const { return length(document) == 0; }

  /// The finest level has them, but for some indexes of format 1.
  [[nodiscard]] bool has_main_topics() const { return pieces_.front().main.has_value(); }
  [[nodiscard]] MainTopic main_topic(std::size_t document) const;

  [[nodiscard]] std::size_t subjects() const { return subjects_; }
  /// θ over the subject topics alone, renormalised; none if they have no share or the document is empty.
  void subject_shares(std::size_t document, ThetaEntries& shares) const;
  /// The same in full.
  void subject_shares(std::size_t document, std::vector<float>& shares) const;
  /// The Euclidean norms of those, by document.
  [[nodiscard]] std::span<const float> norms() const;
  /// The documents with that share of a topic at `floor` or above, ascending.
  [[nodiscard]] std::span<const Posting> postings(std::size_t topic) const;
  /// EM leaves traces of every topic, which would make the index dense.
  static float floor(std::size_t subjects) { return std::min(0.01F, 1 / static_cast<float>(subjects)); }

 private:
  /// Or a patch.
  struct Piece {
    ThetaFile theta;
    Column<float> lengths;
    Column<float> norms;
    ListColumn<Posting> postings;
    std::optional<Column<MainTopic>> main;
    TopicPlaces places;  // of its topics, through all the edits since; empty if there has been none

    [[nodiscard]] std::optional<std::size_t> stored_topic(std::size_t topic) const;
  };

  /// The rows that a patch stands for, each as a pair_of its piece and its row there, ascending.
  struct PatchedRows {
    Column<std::uint64_t> file;
    std::span<const std::uint64_t> keys;
  };

  /// What is joined from several pieces, when it is first asked for.
  struct Joined {
    std::mutex mutex;
    std::vector<float> norms;
    std::map<std::size_t, std::vector<Posting>> postings;  // by topic
  };

  void add_patched_rows(const IndexPatch& patch);
  /// Among `pieces_`.
  [[nodiscard]] RowMap::Place place_of(std::size_t document) const;
  /// The document of a patch's row, unless it is removed or a later patch has it.
  [[nodiscard]] std::optional<std::size_t> document_in_patch(std::size_t patch, std::size_t row) const;
  [[nodiscard]] std::vector<Posting> join_postings(std::size_t topic) const;
  [[nodiscard]] bool is_whole() const { return rows_.is_whole() && patches_.empty(); }

  std::size_t topics_;
  std::size_t subjects_;
  ThetaEntries uniform_;
  RowMap rows_;
  std::vector<Piece> pieces_;  // and after them the patches
  std::vector<PatchedRows> patches_;
  std::vector<std::uint8_t> patch_of_;  // by document: the last patch that has it, from 1; empty without patches
  std::shared_ptr<Joined> joined_ = std::make_shared<Joined>();
};

inline constexpr std::string_view kMainTopicsFile = "main";

/// Such as "theta-1".
std::string level_file(std::string_view name, std::size_t level);

/// The first `subjects` of θ, scaled to sum to 1; zeros if they have no share.
void subject_shares(std::span<const float> theta, std::size_t subjects, std::vector<float>& shares);

}  // namespace topicsmith
