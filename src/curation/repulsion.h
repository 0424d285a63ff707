#pragma once

#include "topicsmith/base/choices.h"
#include "topicsmith/model/phi_column.h"
#include "topicsmith/model/regularizer.h"

namespace topicsmith {

enum class ItarKind : std::uint8_t { kItar2, kItar, kFixOnly };

constexpr Choices choices_of(ItarKind /*any*/) { return {"method", "itar2 itar fix"}; }

/// Pushes the free topics away from stored ones φ̃_s, in the main modality:
///   ITAR    r_wt = −τ_t φ_wt Σ_s u_s φ̃_ws,        u_s = 1 / max_w φ̃_ws
///   ITAR2   r_wt = −τ_t φ_wt Σ_s u_s c_ts φ̃_ws,   u_s = 1 / (c_ss max_w φ̃_ws),   c_ts = Σ_w φ_wt φ̃_ws
/// with τ_t = strength · n_t. So a copy of a stored topic loses the share `strength` of its top word, on any corpus.
/// Of a sparse topic, φ̃ is the excess alone: the floor says nothing of its subject.
struct Repulsion {
  ItarKind kind;
  double strength;
  /// c_ts counts at its largest so far. A hard push otherwise ends the likeness, and so itself, in turns.
  bool is_lasting = false;

  /// The context must outlive the term.
  [[nodiscard]] PhiTermMaker away_from(std::span<const PhiColumn> stored, std::size_t words,
                                       const Context& context) const;
};

}  // namespace topicsmith
