#include "topicsmith/store/pruning.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "topicsmith/store/document_traces.h"
#include "topicsmith/store/part_folders.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/timeline.h"

namespace topicsmith {
namespace {

/// Those that stay in their own right.
std::vector<PartId> kept_parts(const Snapshot& snapshot, const Timeline& timeline, std::size_t keep) {
  std::vector<PartId> kept;
  for (const auto& [role, id] : snapshot.revision.parts) kept.push_back(id);  // an undo may have added an index
  PartId oldest_step = std::numeric_limits<PartId>::max();                    // as its newest part
  for (const std::size_t step : timeline.last_visited(keep)) {
    const auto ids = timeline.revisions[step].parts | std::views::values;
    kept.insert(kept.end(), ids.begin(), ids.end());
    oldest_step = std::min(oldest_step, std::ranges::max(ids));
  }
  for (const PartKind* kind : kPartKinds) {
    if (kind->lifetime == Lifetime::kWhileNeeded) continue;
    for (const Part* part : snapshot.all(*kind)) {
      if (kind->lifetime == Lifetime::kForever || part->id > oldest_step) kept.push_back(part->id);
    }
  }
  return kept;
}

std::set<PartId> with_references(const Snapshot& snapshot, std::vector<PartId> ids) {
  std::set<PartId> found;
  while (!ids.empty()) {
    const PartId id = ids.back();
    ids.pop_back();
    if (id == 0 || snapshot.contents.is_pruned(id) || !found.insert(id).second) continue;
    const Part& part = snapshot.part(id);
    if (const auto refers_to = snapshot.kind_of(part).refers_to)
      std::ranges::copy(refers_to(snapshot, part), std::back_inserter(ids));
  }
  return found;
}

/// A dry run takes no lock, so files may go while it counts them.
std::uint64_t bytes_under(const std::filesystem::path& folder) {
  std::uint64_t bytes = 0;
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator(folder, gone)) {
    const std::uint64_t size = entry.file_size(gone);
    if (!gone) bytes += size;
  }
  return bytes;
}

void verify_parts(const Snapshot& snapshot, const std::set<PartId>& ids, const Context& context) {
  std::size_t done = 0;
  for (const PartId id : ids) {
    context.report("Verifying", ratio(done++, ids.size()));
    const Part& part = snapshot.part(id);
    if (part.pruned) continue;
    for (const StoredFile& file : part.files) snapshot.verify_file(part, file, context);
  }
}

/// Frees the parts' room before the commit, for when that has none. The newest go first, so that after a kill no part
/// is left without one that it needs.
void empty_folders(const Snapshot& snapshot, const std::vector<Part>& parts) {
  for (const Part& part : parts | std::views::reverse) {
    std::error_code missing;
    std::filesystem::rename(part_folder(snapshot.root, part), emptied_folder(snapshot.root, part), missing);
  }
  sync_folder(snapshot.root / kPartsFolder);
  for (const Part& part : parts) {
    for (const StoredFile& file : part.files) std::filesystem::remove(emptied_folder(snapshot.root, part) / file.name);
  }
}

}  // namespace

std::vector<PartId> parts_of_no_model(const Snapshot& snapshot) {
  std::vector<PartId> models;
  std::vector<PartId> shared;
  for (const Part* part : snapshot.parts()) {
    if (holds_topics(*part)) models.push_back(part->id);
    if (kTokensPart.is(*part) || kPhiPart.is(*part)) shared.push_back(part->id);
  }
  const std::set<PartId> needed = with_references(snapshot, std::move(models));
  std::erase_if(shared, [&](PartId id) { return needed.contains(id); });
  return shared;
}

void give_up(Change& change, std::span<const PartId> ids, std::vector<Revision> revisions) {
  const Snapshot& snapshot = change.state();
  const auto stays = [&](const Part& part) { return !part.pruned && !std::ranges::binary_search(ids, part.id); };
  for (Revision& revision : revisions) {
    if (revision.documents || stays(*snapshot.find(kCorpusPart, revision))) continue;
    revision.documents = documents_at(snapshot, revision);
    for (const auto* kind : {&kWordIndexPart, &kTopicIndexPart}) revision.parts.erase(std::string(kind->role));
    change.put(revision);
  }
  std::set<PartId> trained_on;
  for (const auto* kind : {&kModelPart, &kTrialPart}) {
    for (const Part* part : snapshot.all(*kind)) {
      if (stays(*part)) trained_on.insert(kind->description(*part).corpus);
    }
  }
  for (const Part* part : snapshot.parts()) {
    if (stays(*part)) continue;
    if (!snapshot.kind_of(*part).keeps_row && !trained_on.contains(part->id)) {
      change.put(Part{.id = part->id, .pruned = true});
    } else if (!part->pruned || !part->files.empty()) {
      change.put(Part{.id = part->id, .kind = part->kind, .description = part->description, .pruned = true});
    }
  }
}

PruningPlan::PruningPlan(const Snapshot& snapshot, std::size_t keep)
    : report{.bytes = bytes_under(checkpoint_folder(snapshot.root)) + bytes_under(encoding_folder(snapshot.root))} {
  const Timeline timeline(snapshot);
  needed = with_references(snapshot, kept_parts(snapshot, timeline, keep));
  for (PartId id = 1; id <= snapshot.contents.last_part(); ++id) {
    if (snapshot.contents.is_pruned(id) || needed.contains(id)) continue;
    const Part& part = snapshot.part(id);
    unneeded.push_back(part.id);
    report.bytes += bytes_under(part_folder(snapshot.root, part));
    if (kModelPart.is(part)) report.versions.push_back(kModelPart.description(part).info.version);
    if (kTrialPart.is(part)) ++report.trials;
  }
  const auto stays = [&](const auto& role) { return needed.contains(role.second); };
  for (std::size_t i = 0; i < timeline.revisions.size(); ++i) {
    const HistoryStep& step = timeline.history.steps[i];
    if (!step.pruned && !std::ranges::all_of(timeline.revisions[i].parts, stays)) report.steps.push_back(step.step);
  }
}

void PruningPlan::carry_out(Change& change, const Context& context) const {
  const Snapshot& snapshot = change.state();
  if (!unneeded.empty()) verify_parts(snapshot, needed, context);
  std::vector<Part> parts;
  for (const PartId id : unneeded) parts.push_back(snapshot.part(id));
  give_up(change, unneeded, snapshot.revisions());
  context.check();
  std::filesystem::remove_all(checkpoint_folder(snapshot.root));
  std::filesystem::remove_all(encoding_folder(snapshot.root));
  if (!change.has_changed_parts()) return;
  try {
    change.commit("prune", context);
  } catch (const DiskFullError&) {
    empty_folders(snapshot, parts);
    change.commit("prune", {});
  }
  change.compact();
}

}  // namespace topicsmith
