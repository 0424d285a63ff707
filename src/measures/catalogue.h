#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace topicsmith {

enum class Direction : std::uint8_t { kHigher, kLower, kNone };  // that is better

/// Measures that one computation gives.
enum class MeasureGroup : std::uint8_t {
  kWindows,
  kDocuments,
  kTopLen,
  kFoCon,
  kVariance,
  kPairs,
  kSegments,
  kFit,
  kHeldOut,
  kClusters,
  kLabels,
  kShapes,
  kCells,  // these read every cell of Φ
  kSpectrum,
  kL2,
  kCosine,
  kHellinger,
  kJensenShannon,
  kStability,
};

struct Measure {
  std::string_view name;
  MeasureGroup group;
  Direction direction;
  std::string_view meaning;
};

std::span<const Measure> all_measures();

/// In any letter case. `phi_sparsity@MODALITY` is phi_sparsity. Throws a UsageError that lists the names.
const Measure& find_measure(std::string_view name);

bool needs_word_order(const Measure& measure);

}  // namespace topicsmith
