#pragma once

#include <optional>

#include "topicsmith/model/model.h"
#include "topicsmith/store/change.h"

namespace topicsmith {

/// What the catalogue says of the part that holds one level's Φ.
struct PhiDescription {
  std::uint64_t topics = 0;
  std::optional<PartId> base;  // the part with a whole Φ, if this one is a patch to that
};

/// The part that it came from, if it is one of this workspace's; or else a new one, which is a patch where that is
/// small.
PartId store_phi(Change& change, const Phi& phi, const Dictionary& dictionary, const Context& context);

/// Mapped from the files, and checked as far as it is read.
Phi load_phi(const Snapshot& snapshot, const Part& part, const Dictionary& dictionary);
/// The same from a model's own folder, where formats 1 and 2 have it.
Phi load_phi(const std::filesystem::path& folder, std::size_t level, const Dictionary& dictionary, std::size_t topics);

}  // namespace topicsmith
