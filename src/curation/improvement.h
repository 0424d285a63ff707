#pragma once

#include "topicsmith/curation/editor.h"
#include "topicsmith/curation/itar.h"

namespace topicsmith {

struct ImproveSettings {
  ItarSettings itar;  // the thresholds and what follows them are set here
  std::optional<int> level;
  bool automatic = false;   // scores mark the topics that no person has
  std::optional<Cut> good;  // by default the 80th percentile of a pool of base models
  std::optional<Cut> bad;   // and the 20th
  std::optional<std::uint64_t> seed;
  PhiTermMaker own_term;

  /// Throws a UsageError for what is wrong whatever the model.
  void validate() const;
};

struct Improvement {
  std::optional<Thresholds> thresholds;
  std::vector<Round> rounds;
  std::vector<std::string> notes;
};

/// Brings back the good topics of earlier models, runs ITAR on the editor's open level, and teaches it the editor's
/// lessons. `marked` has the topic of each mark of the ledger. `pool_key` is as in ScorePool.
Improvement improve_level(Editor& editor, const ImproveSettings& settings, std::span<const std::optional<Draft>> marked,
                          const std::string& pool_key);

}  // namespace topicsmith
