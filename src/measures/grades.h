#pragma once

#include <array>
#include <cstddef>

namespace topicsmith {

class Corpus;

/// Where a measure's words change from low to fair, and from fair to high.
struct GradeLimits {
  double fair;
  double high;

  [[nodiscard]] std::size_t of(double value) const { return (value >= fair ? 1 : 0) + (value >= high ? 1 : 0); }
  [[nodiscard]] const char* word(double value) const { return std::array{"low", "fair", "high"}.at(of(value)); }
};

/// Of document_npmi, on so many top words.
inline constexpr GradeLimits kCoherenceGrades{0.05, 0.2};
inline constexpr std::size_t kJudgedWords = 10;

/// Whether a typical document has too few different words for a topic's ten to meet in it. A low coherence then says
/// nothing against a topic.
bool has_short_texts(const Corpus& corpus);

}  // namespace topicsmith
