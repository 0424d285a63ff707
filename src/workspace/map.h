#pragma once

#include <mutex>

#include "topicsmith/analysis/layout.h"
#include "topicsmith/store/stored_map.h"
#include "topicsmith/workspace/streamed.h"
#include "topicsmith/workspace/workspace.h"

// The map of all the documents; see docs/topics.md.
namespace topicsmith {

/// A map with a place for each of a workspace's documents, in their order.
struct CurrentMap : StoredMap {
  /// Within the unit square, but that an added document may lie outside it.
  [[nodiscard]] Place operator[](std::size_t document) const {
    return {(places[document][0] - frame.corner[0]) / frame.side, (places[document][1] - frame.corner[1]) / frame.side};
  }

  std::size_t added = 0;  // places that the stored map lacks
  bool is_afresh = false;
  bool was_unreadable = false;  // the stored one
};

/// An opened workspace keeps its map here, which is all that a read-only one can do.
struct MapMemory {
  std::mutex mutex;
  std::shared_ptr<const CurrentMap> map;
};

/// Null if some documents have yet to be laid out.
std::shared_ptr<const CurrentMap> ready_map(const Workspace& workspace);

/// Lays out what is lacking, and writes nothing.
std::shared_ptr<const CurrentMap> complete_map(const Workspace& workspace, bool afresh, const Context& context);

struct LayoutReport {
  std::size_t documents = 0;
  std::size_t added = 0;  // that were given a place now
  bool afresh = false;    // no earlier place was kept
  bool stored = true;
  std::vector<std::string> notes;
};

/// The same, and stores it if the workspace can be written now.
LayoutReport lay_out_map(const Workspace& workspace, bool afresh, const Context& context = {});

/// Places for some documents: the map's. A large workspace that has none ready gets a layout of those alone.
std::vector<Place> places_of_sample(const Workspace& workspace, std::span<const std::size_t> documents,
                                    const Context& context);

struct PlacedDocument {
  std::string id;
  double x = 0;
  double y = 0;
  std::string topic;  // its main one, or empty
  std::string topic_name;
};

struct PlacedDocuments {
  Streamed<PlacedDocument> documents;
};

}  // namespace topicsmith
