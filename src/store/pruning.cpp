#include "topicsmith/store/pruning.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "topicsmith/store/parts.h"
#include "topicsmith/store/timeline.h"

namespace topicsmith {
namespace {

/// Those that stay in their own right.
std::vector<PartId> kept_parts(const Snapshot& snapshot, const Timeline& timeline, std::size_t keep) {
  std::vector<PartId> kept;
  PartId oldest_step = std::numeric_limits<PartId>::max();  // as its newest part
  for (const std::size_t step : timeline.last_visited(keep)) {
    const auto ids = timeline.revisions[step].parts | std::views::values;
    kept.insert(kept.end(), ids.begin(), ids.end());
    oldest_step = std::min(oldest_step, std::ranges::max(ids));
  }
  for (const Part& part : snapshot.parts) {
    const Lifetime lifetime = snapshot.kind_of(part).lifetime;
    if (lifetime == Lifetime::kForever || (lifetime == Lifetime::kWhileRecent && part.id > oldest_step))
      kept.push_back(part.id);
  }
  return kept;
}

std::set<PartId> with_references(const Snapshot& snapshot, std::vector<PartId> waiting) {
  std::set<PartId> found;
  while (!waiting.empty()) {
    const PartId id = waiting.back();
    waiting.pop_back();
    if (id == 0 || !found.insert(id).second) continue;
    const Part& part = snapshot.part(id);
    if (const auto refers_to = snapshot.kind_of(part).refers_to)
      std::ranges::copy(refers_to(snapshot, part), std::back_inserter(waiting));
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

}  // namespace

PruningPlan::PruningPlan(const Snapshot& snapshot, std::size_t keep)
    : report{.bytes = bytes_under(checkpoint_folder(snapshot.root)) + bytes_under(encoding_folder(snapshot.root))} {
  const Timeline timeline(snapshot);
  needed = with_references(snapshot, kept_parts(snapshot, timeline, keep));
  for (const Part& part : snapshot.parts) {
    if (part.pruned || needed.contains(part.id)) continue;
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
  if (!unneeded.empty()) {
    verify_parts(change.state(), needed, context);
    change.commit_pruning(unneeded, context);
  }
  std::filesystem::remove_all(checkpoint_folder(change.state().root));
  std::filesystem::remove_all(encoding_folder(change.state().root));
}

}  // namespace topicsmith
