#include "topicsmith/store/stored_corrections.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {

std::optional<std::size_t> DocumentCorrection::place_in(std::span<const Topic> leaves) const {
  for (const std::string& id : topics | std::views::reverse) {
    const auto found = std::ranges::find(leaves, id, &Topic::id);
    if (found != leaves.end() && found->is_live_subject()) return static_cast<std::size_t>(found - leaves.begin());
  }
  return std::nullopt;
}

std::vector<DocumentCorrection> load_corrections(const Snapshot& snapshot) {
  return snapshot.records(kCorrectionsPart).value_or(CorrectionRecords()).corrections;
}

void store_corrections(Change& change, std::vector<DocumentCorrection> corrections) {
  if (corrections.empty()) {
    change.set_aside(kCorrectionsPart);
  } else {
    change.add_records(kCorrectionsPart, CorrectionRecords{std::move(corrections)});
  }
}

void keep_unchanged_corrections(const Snapshot& before, Change& change, const Corpus& documents,
                                std::vector<std::string>& notes) {
  std::vector<DocumentCorrection> corrections;
  std::size_t dropped = 0;
  try {
    corrections = load_corrections(before);
    if (corrections.empty()) return;
    const StoredCorpus earlier = StoredCorpus::load(before);
    dropped = std::erase_if(corrections, [&](const DocumentCorrection& correction) {
      const auto was = earlier.documents.find(correction.document);
      const auto is = documents.find(correction.document);
      return !was || !is || earlier.documents[*was].text() != documents[*is].text();
    });
  } catch (const DamageError& error) {  // a new import is how such a workspace is mended
    store_corrections(change, {});
    notes.push_back(
        fmt::format("the corrections are dropped, as their documents cannot be compared: {}", error.what()));
  }
  if (dropped == 0) return;
  store_corrections(change, std::move(corrections));
  notes.push_back(fmt::format("dropped {} whose id is gone or now has another text. `undo` brings all back",
                              count_of(dropped, "correction")));
}

std::vector<std::string> lost_topic_notes(const Snapshot& state) {
  constexpr std::size_t kListed = 8;
  const Part* model = state.find(kModelPart);
  if (model == nullptr || state.find(kCorrectionsPart) == nullptr) return {};
  const Snapshot committed = Snapshot::read(state.root);
  const Part* earlier = committed.find(kModelPart);
  if (earlier != nullptr && earlier->id == model->id) return {};
  const auto leaves_of = [](const Part& part) { return kModelPart.description(part).levels.back().topics; };
  const std::vector<Topic> leaves = leaves_of(*model);
  const std::vector<Topic> earlier_leaves = earlier == nullptr ? std::vector<Topic>() : leaves_of(*earlier);
  std::size_t count = 0;
  std::set<std::string> gone;
  for (const DocumentCorrection& correction : load_corrections(state)) {
    if (correction.topics.empty() || correction.place_in(leaves)) continue;
    if (earlier != nullptr && !correction.place_in(earlier_leaves)) continue;
    ++count;
    gone.insert(correction.topics.back());
  }
  if (count == 0) return {};
  return {fmt::format(
      "{} cannot apply while the model lacks {}. `assign` lists what waits, which you can assign anew or clear",
      count_of(count, "correction"),
      gone.size() > kListed ? count_of(gone.size(), "topic") : join(std::vector(gone.begin(), gone.end())))};
}

}  // namespace topicsmith
