#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "topicsmith/store/catalogue.h"
#include "topicsmith/store/json.h"

namespace topicsmith {

struct Snapshot;

/// When `prune` may take a part that no kept step refers to.
enum class Lifetime : std::uint8_t {
  kWhileNeeded,
  kWhileRecent,  // not while it is newer than a kept step
  kForever,
};

/// What the store must know of any kind of part. parts.h declares them all.
struct PartKind {
  std::string_view name;
  std::string_view role;                  // under which a revision lists the current one; empty if none is current
  std::array<std::string_view, 2> files;  // lists of names, without a level or an ending: phi stands for phi-1.topics
  /// The other parts whose files it needs. A 0 among them stands for none.
  std::vector<PartId> (*refers_to)(const Snapshot& snapshot, const Part& part) = nullptr;
  Lifetime lifetime = Lifetime::kWhileNeeded;
  bool outlasts_documents = false;  // it stays current when the documents are replaced
  std::string_view label;           // people know it by this and its number among its kind, if not by its id
  bool keeps_row = false;           // its description is still read once it is pruned

  [[nodiscard]] bool is(const Part& part) const { return part.kind == name; }
};

struct NoDescription {};

/// A kind whose rows in the catalogue hold a `Description`. With `Records`, its one file holds those as JSON, since
/// they may be too large to read with every row.
template <class Description = NoDescription, class Records = void>
struct TypedPartKind : PartKind {
  [[nodiscard]] Description description(const Part& part) const { return parse_json<Description>(part.description); }
};

inline constexpr std::string_view kRecordsFile = "records";

}  // namespace topicsmith
