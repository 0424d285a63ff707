#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/search/conditions.h"

namespace topicsmith {

/// Ids or conditions, and not both.
struct RemovalSettings {
  std::vector<std::string> ids;  // that of a text stands for all its passages, and a client's for all their periods
  std::vector<Condition> conditions;
  bool erase = false;   // also from the history, for good; then removed documents and earlier versions count too
  bool pruned = false;  // and ids that no stored document has are no mistakes
};

struct RemovalReport {
  std::vector<std::string> removed;
  std::uint64_t documents = 0;  // that are left
  bool erased = false;
  std::vector<std::int64_t> pruned_steps;  // of the history, by an erasure
  std::vector<std::string> notes;
};

/// Takes documents out of the corpus and its indexes. The model stays as it is, but for the words that an erasure
/// takes.
RemovalReport remove(const std::filesystem::path& root, const RemovalSettings& settings, const Context& context = {});

}  // namespace topicsmith
