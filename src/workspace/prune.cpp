#include "topicsmith/workspace/prune.h"

#include <algorithm>
#include <limits>
#include <ranges>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/change.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/store/stored_ledger.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/workspace/banking.h"
#include "topicsmith/workspace/timeline.h"

namespace topicsmith {
namespace {

/// The other parts whose files this one needs. Of its corpus a model needs only the row, and rows stay.
std::vector<PartId> parts_behind(const Snapshot& snapshot, const Part& part) {
  std::vector<PartId> ids;
  if (part.kind == "corpus") {
    ids = parse_json<CorpusDescription>(part.description).segments;
  } else if (part.kind == "ledger") {
    for (const Mark& mark : parse_json<Ledger>(snapshot.text_of(part)).marks) ids.push_back(mark.part);
  } else if (part.kind == "bank") {
    ids.push_back(parse_json<BankReport>(snapshot.text_of(part)).part);
  } else if (part.kind == "assessment") {
    ids.push_back(static_cast<PartId>(parse_count(part.description).value_or(0)));
  }
  std::erase(ids, 0);
  return ids;
}

std::set<PartId> needed_parts(const Timeline& timeline, std::size_t keep) {
  std::vector<PartId> waiting;
  PartId oldest_step = std::numeric_limits<PartId>::max();  // as its newest part
  for (const std::size_t step : timeline.last_visited(keep)) {
    const auto ids = timeline.roles[step] | std::views::values;
    waiting.insert(waiting.end(), ids.begin(), ids.end());
    oldest_step = std::min(oldest_step, std::ranges::max(ids));
  }
  for (const Part& part : timeline.snapshot.parts) {
    if (part.kind == "experiment" || (part.kind == "trial" && part.id > oldest_step)) waiting.push_back(part.id);
  }
  std::set<PartId> needed;
  while (!waiting.empty()) {
    const Part& part = timeline.snapshot.part(waiting.back());
    waiting.pop_back();
    if (!needed.insert(part.id).second) continue;
    std::ranges::copy(parts_behind(timeline.snapshot, part), std::back_inserter(waiting));
  }
  return needed;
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

PruneReport prune(const std::filesystem::path& root, const PruneSettings& settings, const Context& context) {
  if (settings.keep < 1) throw UsageError("--keep must be at least 1, which is the current step");
  std::optional<Change> change;
  if (!settings.dry_run) change.emplace(root, false);
  const Timeline timeline(root);
  const std::set<PartId> needed = needed_parts(timeline, settings.keep);
  const std::filesystem::path checkpoint = checkpoint_folder(root);

  PruneReport report{.dry_run = settings.dry_run, .bytes = bytes_under(checkpoint)};
  std::vector<PartId> unneeded;
  for (const Part& part : timeline.snapshot.parts) {
    if (part.pruned || needed.contains(part.id)) continue;
    unneeded.push_back(part.id);
    report.bytes += bytes_under(part_folder(root, part));
    if (part.kind == "model") report.versions.push_back(parse_json<ModelDescription>(part.description).info.version);
    if (part.kind == "trial") ++report.trials;
  }
  for (std::size_t step = 0; step < timeline.roles.size(); ++step) {
    const auto stays = [&](const auto& role) { return needed.contains(role.second); };
    if (!timeline.history.steps[step].pruned && !std::ranges::all_of(timeline.roles[step], stays))
      report.steps.push_back(timeline.history.steps[step].step);
  }
  if (!change) return report;

  if (!unneeded.empty()) {
    verify_parts(timeline.snapshot, needed, context);
    change->commit_pruning(std::move(unneeded), context);
  }
  std::filesystem::remove_all(checkpoint);
  return report;
}

}  // namespace topicsmith
