#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/lab/curves.h"

namespace topicsmith {

struct Recommendation {
  std::optional<std::array<int, 2>> range;
  std::string reason;
  std::vector<std::string> agreeing;     // informative criteria whose bands meet the range
  std::vector<std::string> disagreeing;  // and those whose bands do not
};

/// A range of topic counts, if there is evidence for one. See docs/evaluation.md.
Recommendation recommend(std::span<const int> grid, std::span<const Criterion> criteria);

}  // namespace topicsmith
