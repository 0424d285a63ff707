#pragma once

#include <optional>

#include "topicsmith/measures/word_pairs.h"

// Coherences of a topic's top words.
namespace topicsmith {

using TopicValue = std::optional<double>;

inline TopicValue mean_if_any(double sum, double count) { return count > 0 ? TopicValue(sum / count) : std::nullopt; }

// Words that the texts lack are left out, and with fewer than two left a measure is undefined.

/// The mean over pairs of ln[(P(u,v) + ε) / (P(u) P(v))].
TopicValue newman(const PairCounts& counts);
/// The mean of that over −ln(P(u,v) + ε).
TopicValue mean_npmi(const PairCounts& counts);
/// The mean of ln[(P(u,v) + ε) / P(v)], where v ranks higher.
TopicValue umass(const PairCounts& counts);
/// The sum of ln[(n(u,v) + 1) / n(v)].
TopicValue mimno(const PairCounts& counts);
/// The mean cosine of each word's vector of NPMI with the sum of all.
TopicValue c_v(const PairCounts& counts);
/// The mean of max(0, ln[(N n(u,v) + 0.01) / (n(u) n(v) + 0.01)]).
TopicValue mean_ppmi(const PairCounts& counts);

}  // namespace topicsmith
