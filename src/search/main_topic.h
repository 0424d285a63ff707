#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "topicsmith/model/model.h"

namespace topicsmith {

/// A text's main topic at the finest level, or why it has none. It is stored as it is.
struct MainTopic {
  static constexpr std::int32_t kNothingFits = -1;  // so the text has no weights, and no part in any share
  static constexpr std::int32_t kTie = -2;

  std::int32_t leaf = kNothingFits;

  [[nodiscard]] bool exists() const { return leaf >= 0; }
  [[nodiscard]] bool has_weights() const { return leaf != kNothingFits; }
};

/// A text in a model's terms.
struct KnownText {
  std::vector<TokenCount> cells;  // dictionary rows, each once, with their plain counts
  std::size_t words = 0;          // in the text, stop words apart
  std::size_t unknown_words = 0;  // those of them that the dictionary lacks
};

/// Decides main topics, for stored and new texts alike. One object serves one thread.
class MainTopicFinder {
 public:
  /// The model must outlive it.
  explicit MainTopicFinder(const Model& model);

  /// θ is the text's at the finest level.
  MainTopic find(const KnownText& text, std::span<const float> theta);

 private:
  [[nodiscard]] double gain(const KnownText& text, std::span<const float> weights);

  const Dictionary& dictionary_;
  std::size_t subjects_;
  bool reads_words_;
  PhiReader phi_;
  std::vector<float> usual_;  // p(t) in the corpus, background topics too
};

}  // namespace topicsmith
