#include "topicsmith/search/theta_file.h"

#include <bit>

namespace topicsmith {
namespace {

std::filesystem::path entries_path(const std::filesystem::path& path) { return with_ending(path, ".entries"); }

}  // namespace

void ThetaFileWriter::add(const SparseMatrix& theta) {
  if (!full_ && !listed_) {
    const std::size_t listed = theta.values.size() * sizeof(StoredThetaEntry) + theta.rows() * sizeof(std::uint64_t);
    if (listed < theta.rows() * topics_ * sizeof(float)) {
      listed_.emplace(entries_path(path_));
    } else {
      full_.emplace(path_);
    }
  }
  ThetaEntries entries;
  std::vector<StoredThetaEntry> stored;
  for (std::size_t row = 0; row < theta.rows(); ++row) {
    list_entries(theta, row, entries);
    if (full_) full_->append(theta_in_full(entries, topics_));
    if (!listed_) continue;
    stored.clear();
    for (const auto [topic, weight] : entries)
      stored.push_back({static_cast<std::uint16_t>(topic), std::bit_cast<decltype(StoredThetaEntry::weight)>(weight)});
    listed_->add(stored);
  }
}

void ThetaFileWriter::finish() {
  add({});  // so that there is a file
  if (full_) full_->finish();
  if (listed_) listed_->finish();
}

ThetaFile::ThetaFile(const std::filesystem::path& path, std::size_t topics) : topics_(topics) {
  if (std::filesystem::exists(path)) {
    full_.emplace(path);
  } else {
    listed_.emplace(entries_path(path));
  }
}

void ThetaFile::read(std::size_t row, ThetaEntries& entries) const {
  if (full_) list_entries(full_->peek(row * topics_, topics_), entries);
  if (!listed_) return;
  entries.clear();
  for (const auto& [topic, weight] : listed_->peek(row)) entries.push_back({topic, std::bit_cast<float>(weight)});
}

}  // namespace topicsmith
