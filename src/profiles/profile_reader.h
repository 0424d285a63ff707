#pragma once

#include "topicsmith/formats/options.h"
#include "topicsmith/profiles/profiling.h"

namespace topicsmith {

/// Lets an Input read tables of transactions, in any order. It gives a document for each client, in the order of their
/// ids. `saved` is the first import's preprocessing; with none, that is learned and left in `Reading::profiling`.
/// See docs/profiles.md.
void accept_transactions(InputOptions& options, std::shared_ptr<const Profiling> saved);

}  // namespace topicsmith
