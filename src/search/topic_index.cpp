#include "topicsmith/search/topic_index.h"

#include <algorithm>
#include <string>

#include "topicsmith/base/key_index.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr std::string_view kPatchedRowsFile = "patched";
constexpr std::string_view kTopicPlacesFile = "places";

std::uint64_t key_of_place(RowMap::Place place) {
  return pair_of(static_cast<std::uint32_t>(place.piece), static_cast<std::uint32_t>(place.row));
}

RowMap::Place place_of_key(std::uint64_t key) { return {key >> 32, key & 0xFFFFFFFF}; }

/// For each patch, where the topics before its edit are now; and last, nothing for those of today.
std::vector<TopicPlaces> follow_places(std::span<const IndexPatch> patches) {
  std::vector<TopicPlaces> all(patches.size() + 1);
  for (std::size_t i = patches.size(); i-- > 0;) {
    const Column<std::int32_t> file(patches[i].folder / kTopicPlacesFile);
    const TopicPlaces& later = all[i + 1];
    for (const std::int32_t place : file.all())
      all[i].push_back(place < 0 || later.empty() ? place : later[static_cast<std::size_t>(place)]);
  }
  return all;
}

}  // namespace

std::string level_file(std::string_view name, std::size_t level) {
  return std::string(name) + "-" + std::to_string(level + 1);
}

void subject_shares(std::span<const float> theta, std::size_t subjects, std::vector<float>& shares) {
  shares.assign(theta.begin(), theta.begin() + static_cast<std::ptrdiff_t>(subjects));
  normalize(shares);
}

TopicIndex::TopicIndex(const IndexPieces& stored, const Model& model, std::size_t level)
    : topics_(model.levels[level].topics.size()),
      subjects_(subject_count(model.levels[level].topics)),
      rows_(stored.rows) {
  list_entries(uniform_theta(model.levels[level].topics)[0], uniform_);
  const bool has_main = level + 1 == model.levels.size() && exists(stored.folders.front() / kMainTopicsFile);
  std::vector<IndexPatch> patches = stored.patches;
  std::erase_if(patches, [&](const IndexPatch& patch) { return patch.level != level; });
  const std::vector<TopicPlaces> places = follow_places(patches);
  const auto open = [&](const std::filesystem::path& folder, const TopicPlaces& own) {
    const auto file = [&](std::string_view name) { return folder / level_file(name, level); };
    pieces_.push_back({ThetaFile(file("theta"), own.empty() ? topics_ : own.size()), Column<float>(file("lengths")),
                       Column<float>(file("norms")), ListColumn<Posting>(file("postings")), std::nullopt, own});
    if (has_main) pieces_.back().main.emplace(folder / kMainTopicsFile);
  };
  for (std::size_t piece = 0; piece < stored.folders.size(); ++piece) {
    const auto first_edit =
        std::ranges::find_if(patches, [&](const IndexPatch& patch) { return piece < patch.pieces; });
    open(stored.folders[piece], places[static_cast<std::size_t>(first_edit - patches.begin())]);
  }
  for (const IndexPatch& patch : patches) {
    add_patched_rows(patch);
    open(patch.folder, places[patches_.size()]);
  }
}

void TopicIndex::add_patched_rows(const IndexPatch& patch) {
  const Column<std::uint64_t> file(patch.folder / kPatchedRowsFile);
  const std::span<const std::uint64_t> keys = file.all();
  patches_.push_back({file, {keys.begin(), std::ranges::lower_bound(keys, key_of_place({patch.pieces, 0}))}});
  patch_of_.resize(size());
  for (const std::uint64_t key : patches_.back().keys) {
    if (const auto document = rows_.document_at(place_of_key(key)))
      patch_of_[*document] = static_cast<std::uint8_t>(patches_.size());
  }
}

void TopicIndex::mark_as_patch(const std::filesystem::path& folder, std::span<const std::size_t> documents,
                               const RowMap& rows, const TopicPlaces& places) {
  ColumnWriter<std::uint64_t> keys(folder / kPatchedRowsFile);
  for (const std::size_t document : documents) keys.add(key_of_place(rows.place_of(document)));
  keys.finish();
  write_column<std::int32_t>(folder / kTopicPlacesFile, places);
}

RowMap::Place TopicIndex::place_of(std::size_t document) const {
  const RowMap::Place place = rows_.place_of(document);
  if (patch_of_.empty() || patch_of_[document] == 0) return place;
  const std::size_t patch = patch_of_[document] - 1U;
  const std::span<const std::uint64_t> keys = patches_[patch].keys;
  return {rows_.pieces() + patch,
          static_cast<std::size_t>(std::ranges::lower_bound(keys, key_of_place(place)) - keys.begin())};
}

std::optional<std::size_t> TopicIndex::document_in_patch(std::size_t patch, std::size_t row) const {
  if (row >= patches_[patch].keys.size()) return std::nullopt;
  const std::optional<std::size_t> document = rows_.document_at(place_of_key(patches_[patch].keys[row]));
  return document && patch_of_[*document] == patch + 1 ? document : std::nullopt;
}

std::optional<std::size_t> TopicIndex::Piece::stored_topic(std::size_t topic) const {
  if (places.empty()) return topic;
  const auto found = std::ranges::find(places, static_cast<std::int32_t>(topic));
  if (found == places.end()) return std::nullopt;
  return static_cast<std::size_t>(found - places.begin());
}

void TopicIndex::read(std::size_t document, ThetaEntries& entries) const {
  const auto [number, row] = place_of(document);
  const Piece& piece = pieces_[number];
  if (piece.lengths[row] == 0) {
    entries = uniform_;
    return;
  }
  piece.theta.read(row, entries);
  if (piece.places.empty()) return;
  if (std::erase_if(entries, [&](ThetaEntry entry) { return piece.places[entry.topic] < 0; }) > 0)
    keep_subject_shares(entries, piece.places.size());  // of all that are left
  for (ThetaEntry& entry : entries) entry.topic = static_cast<std::uint32_t>(piece.places[entry.topic]);
}

std::vector<float> TopicIndex::theta(std::size_t document) const {
  ThetaEntries entries;
  read(document, entries);
  return theta_in_full(entries, topics_);
}

MainTopic TopicIndex::main_topic(std::size_t document) const {
  const auto [number, row] = place_of(document);
  const Piece& piece = pieces_[number];
  const MainTopic stored = piece.main ? (*piece.main)[row] : MainTopic();
  return stored.exists() && !piece.places.empty() ? MainTopic{piece.places[static_cast<std::size_t>(stored.leaf)]}
                                                  : stored;
}

void TopicIndex::subject_shares(std::size_t document, ThetaEntries& shares) const {
  shares.clear();
  if (!is_empty(document)) read(document, shares);
  keep_subject_shares(shares, subjects_);
}

void TopicIndex::subject_shares(std::size_t document, std::vector<float>& shares) const {
  ThetaEntries entries;
  subject_shares(document, entries);
  shares = theta_in_full(entries, subjects_);
}

std::span<const float> TopicIndex::norms() const {
  if (is_whole()) return pieces_.front().norms.all();
  const std::scoped_lock lock(joined_->mutex);
  if (joined_->norms.empty()) {
    std::vector<float> all;
    all.reserve(size());
    for (std::size_t i = 0; i < rows_.pieces(); ++i) rows_.append_values(i, pieces_[i].norms.all(), all);
    for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
      const std::span<const float> own = pieces_[rows_.pieces() + patch].norms.all();
      for (std::size_t row = 0; row < own.size(); ++row) {
        if (const auto document = document_in_patch(patch, row)) all[*document] = own[row];
      }
    }
    joined_->norms = std::move(all);
  }
  return joined_->norms;
}

std::vector<Posting> TopicIndex::join_postings(std::size_t topic) const {
  const auto stored = [&](const Piece& piece) {
    const std::optional<std::size_t> own = piece.stored_topic(topic);
    return own ? piece.postings[*own] : std::span<const Posting>();
  };
  std::vector<Posting> all;
  for (std::size_t i = 0; i < rows_.pieces(); ++i) {
    const std::size_t first = all.size();
    const std::span<const Posting> own = stored(pieces_[i]);
    all.insert(all.end(), own.begin(), own.end());
    all.resize(first + rows_.renumber(i, std::span(all).subspan(first)).size());
  }
  if (!patches_.empty()) std::erase_if(all, [&](Posting posting) { return patch_of_[posting.document] > 0; });
  for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
    const std::ptrdiff_t first = std::ssize(all);
    for (const auto [row, share] : stored(pieces_[rows_.pieces() + patch])) {
      if (const auto document = document_in_patch(patch, row))
        all.push_back({static_cast<std::uint32_t>(*document), share});
    }
    std::ranges::inplace_merge(all, all.begin() + first, {}, &Posting::document);
  }
  return all;
}

std::span<const Posting> TopicIndex::postings(std::size_t topic) const {
  if (is_whole()) return pieces_.front().postings[topic];
  const std::scoped_lock lock(joined_->mutex);
  if (!joined_->postings.contains(topic)) joined_->postings[topic] = join_postings(topic);
  return joined_->postings[topic];
}

}  // namespace topicsmith
