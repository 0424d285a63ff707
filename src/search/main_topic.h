#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "topicsmith/model/modelled_corpus.h"
#include "topicsmith/model/theta_entries.h"

namespace topicsmith {

/// A text's main topic at the finest level, or why it has none. It is stored as it is.
struct MainTopic {
  static constexpr std::int32_t kNothingFits = -1;  // so the text has no weights, and no part in any share
  static constexpr std::int32_t kNoneLeads = -2;    // several fit together

  std::int32_t leaf = kNothingFits;

  [[nodiscard]] bool exists() const { return leaf >= 0; }
  [[nodiscard]] bool has_weights() const { return leaf != kNothingFits; }
};

/// Decides main topics, for stored and new texts alike. θ cannot tell whether a topic fits, as it sums to 1 for any
/// text. So the topic with the largest θ must also have enough of the text as its own words:
///
///     fit = Σ_w n_dw max(0, φ_wt − o_wt) / (φ_wt + 4 / V) / n_d
///
/// o is the word's frequency outside the topic, V the perplexity of the corpus's words, and n_d counts unknown words
/// too. A word adds nearly 1 if it is frequent in the topic and rare elsewhere. A rare word adds little however
/// one-sided it is, since a text on another subject is made of such words.
///
/// A text whose sentence vectors lie among the corpus's needs no such words: it may be in another language.
class MainTopicFinder {
 public:
  /// The model must outlive it. `lone_words` are ascending; see lone_words.h. They add nothing to the fit, but in a
  /// topic that is mostly made of them.
  MainTopicFinder(const Model& model, std::span<const TokenId> lone_words);

  /// θ is the text's at the finest level.
  [[nodiscard]] MainTopic find(const KnownText& text, ThetaEntries theta) const;
  /// Of one topic of the finest level. It reads no more words once it has reached `enough`.
  [[nodiscard]] double fit(const KnownText& text, std::size_t topic, double enough = 1) const;

 private:
  /// Of any distribution over the rows, that takes this part of the corpus.
  [[nodiscard]] double fit(const KnownText& text, FunctionRef<double(TokenId row)> probability, double part,
                           double enough) const;

  const Dictionary& dictionary_;
  const Level& level_;
  SharedMatrix dense_;              // its Φ, unless that is sparse
  std::vector<double> rare_;        // 4 / V, by modality
  std::vector<double> parts_;       // by subject topic: its part of all the topics' mass
  std::vector<bool> is_lone_;       // by row
  std::vector<double> lone_parts_;  // by subject topic: Σ φ_wt over the lone words
};

}  // namespace topicsmith
