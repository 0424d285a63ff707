#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "topicsmith/model/regularizers/decorrelation.h"
#include "topicsmith/model/regularizers/smooth_phi.h"
#include "topicsmith/model/regularizers/smooth_theta.h"

namespace topicsmith {

using RegularizerKind = std::variant<SmoothPhi, SmoothTheta, Decorrelation>;

/// A regulariser as the user asks for it.
struct RegularizerSpec {
  RegularizerKind kind;
  double tau = 1;
  bool absolute = false;
  std::vector<std::string> topics;      // ids, "subject", "background" or "all"; none means "subject"
  std::vector<std::string> modalities;  // none means all

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] bool acts_on_phi() const;

  /// With default parameters. Any letter case; SparsePhi and SparseTheta are the smoothers with τ negated.
  static RegularizerSpec named(std::string_view name, double tau);
  /// BigARTM's syntax: "0.1 SparsePhi #t1,t2 @text".
  static RegularizerSpec parse(std::string_view text);
};

}  // namespace topicsmith
