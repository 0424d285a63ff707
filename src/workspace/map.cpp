#include "topicsmith/workspace/map.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <utility>

#include "topicsmith/analysis/map/document_layout.h"
#include "topicsmith/analysis/map/piles.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

/// A replaced document has another, and so is placed anew.
std::vector<std::uint64_t> map_keys(const Corpus& corpus) {
  std::vector<std::uint64_t> keys(corpus.size());
  for (std::size_t d = 0; d < keys.size(); ++d) keys[d] = hash_bytes(corpus[d].id(), corpus[d].text_hash());
  return keys;
}

/// Edits keep a map, and so does a training that finds most of the same topics.
bool is_of_another_model(const StoredMap& map, const Workspace& workspace) {
  if (map.frame.dimensions != workspace.corpus().documents.dimensions()) return true;
  if (workspace.model_info().edited) return false;
  const std::vector<std::size_t> sizes = workspace.assignment().sizes(workspace.level_index({}));
  std::size_t in_known = 0;
  std::size_t in_others = 0;
  for (std::size_t t = 0; t < sizes.size(); ++t) {
    const bool is_known =
        std::ranges::binary_search(map.topics, hash_bytes(workspace.model().levels.back().topics[t].id));
    (is_known ? in_known : in_others) += sizes[t];
  }
  return in_known < in_others;
}

/// What a stored map has of a workspace's documents.
struct KeptPlaces {
  KeptPlaces(const Workspace& workspace, bool afresh) {
    map.keys = map_keys(workspace.corpus().documents);
    map.added = map.keys.size();
    std::optional<StoredMap> stored;
    try {
      if (!afresh) stored = load_map(workspace.snapshot());
    } catch (const Error&) {  // all of it can be made again
      map.was_unreadable = true;
    }
    if (stored && !is_of_another_model(*stored, workspace)) take(std::move(*stored));
    // A few old places would only hinder many new ones.
    map.is_afresh = 4 * map.added > 3 * map.keys.size();
    if (!map.is_afresh) return;
    places.clear();
    map.added = map.keys.size();
  }

  void take(StoredMap stored) {
    map.frame = stored.frame;
    map.topics = std::move(stored.topics);
    if (stored.keys == map.keys) {
      places.assign(stored.places.begin(), stored.places.end());
    } else {
      tsl::robin_map<std::uint64_t, Place> by_key(2 * stored.keys.size());
      for (std::size_t i = 0; i < stored.keys.size(); ++i) by_key.emplace(stored.keys[i], stored.places[i]);
      for (const std::uint64_t key : map.keys)
        places.push_back(by_key.contains(key) ? std::optional(by_key.at(key)) : std::nullopt);
    }
    map.added = static_cast<std::size_t>(std::ranges::count(places, false, &std::optional<Place>::has_value));
    if (map.added == 0)
      std::ranges::transform(places, std::back_inserter(map.places), [](const auto& place) { return *place; });
  }

  CurrentMap map;  // with its places only if none is to be added
  std::vector<std::optional<Place>> places;
};

StoredMap::Frame frame_around(std::span<const Place> places) {
  const auto [low, high] = bounds_of(places);
  const float side = std::max({high[0] - low[0], high[1] - low[1], 1e-3F});
  return {{(low[0] + high[0] - side) / 2, (low[1] + high[1] - side) / 2}, side};
}

PartId last_map(const Snapshot& snapshot) {
  PartId id = snapshot.contents.last_part();
  while (id > 0 && snapshot.contents.kind(id) != kMapPart.name) --id;
  return id;
}

std::shared_ptr<const CurrentMap> remembered_map(const Workspace& workspace) {
  const std::scoped_lock lock(workspace.map_memory().mutex);
  return workspace.map_memory().map;
}

std::shared_ptr<const CurrentMap> remember_map(const Workspace& workspace, CurrentMap map) {
  const std::scoped_lock lock(workspace.map_memory().mutex);
  return workspace.map_memory().map = std::make_shared<const CurrentMap>(std::move(map));
}

}  // namespace

std::shared_ptr<const CurrentMap> ready_map(const Workspace& workspace) {
  if (auto map = remembered_map(workspace)) return map;
  KeptPlaces kept(workspace, false);
  return kept.map.added == 0 ? remember_map(workspace, std::move(kept.map)) : nullptr;
}

std::shared_ptr<const CurrentMap> complete_map(const Workspace& workspace, bool afresh, const Context& context) {
  if (auto map = afresh ? nullptr : remembered_map(workspace)) return map;
  KeptPlaces kept(workspace, afresh);
  CurrentMap& map = kept.map;
  if (map.added > 0)
    map.places = lay_out_documents(DocumentSpace::of(workspace.indexed(), context), kept.places, context);
  if (map.is_afresh) {
    map.frame = frame_around(map.places);
    map.frame.dimensions = static_cast<std::uint32_t>(workspace.corpus().documents.dimensions());
    map.topics.clear();
    for (const Topic& topic : workspace.model().levels.back().topics) map.topics.push_back(hash_bytes(topic.id));
    std::ranges::sort(map.topics);
  }
  return remember_map(workspace, std::move(map));
}

LayoutReport lay_out_map(const Workspace& workspace, bool afresh, const Context& context) {
  const auto map = complete_map(workspace, afresh, context);
  LayoutReport report{map->keys.size(), map->added, map->is_afresh};
  if (map->added == 0) return report;
  if (map->was_unreadable) report.notes.emplace_back("the stored map could not be read, so it was laid out anew");
  // The lock is taken only now, so that a layout keeps no writer waiting.
  try {
    Change change(workspace.snapshot().root, false);
    // Otherwise an erasure may have come between.
    if (change.state().require(kCorpusPart).id != workspace.snapshot().require(kCorpusPart).id)
      throw Error("the documents have changed");
    if (last_map(change.state()) != last_map(workspace.snapshot())) throw Error("another has been stored meanwhile");
    store_map(change, *map, context);
  } catch (const Cancelled&) {
    throw;
  } catch (const std::runtime_error& error) {
    report.stored = false;
    report.notes.push_back(std::string("this map is not stored: ") + error.what());
  }
  return report;
}

std::vector<Place> places_of_sample(const Workspace& workspace, std::span<const std::size_t> documents,
                                    const Context& context) {
  constexpr std::size_t kMostLaidOutInPassing = 50'000;
  const auto map = workspace.corpus().documents.size() <= kMostLaidOutInPassing
                       ? complete_map(workspace, false, context)
                       : ready_map(workspace);
  CurrentMap own;
  if (!map) {
    own.places = lay_out_documents(DocumentSpace::of(workspace.indexed(), documents, context), {}, context);
    own.frame = frame_around(own.places);
  }
  std::vector<Place> places;
  for (const std::size_t document : documents) places.push_back(map ? (*map)[document] : own[places.size()]);
  return places;
}

}  // namespace topicsmith
