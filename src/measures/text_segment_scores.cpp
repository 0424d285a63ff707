#include "topicsmith/measures/text_segment_scores.h"

#include <algorithm>
#include <numeric>

namespace topicsmith {
namespace {

struct TextSegmentTally {
  double words = 0;
  double segments = 0;
  double weight = 0;
  double windows = 0;
  double in_windows = 0;
  std::size_t last_word = 0;
  std::size_t window_end = 0;
};

std::vector<TextSegmentTally> tally_segments(std::span<const TokenId> text, const WordTopics& words,
                                             const TextSegmentSettings& settings, const auto& related) {
  std::vector<TextSegmentTally> tallies(words.vectors.columns());
  const std::size_t half = settings.window / 2;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!words.knows(text[i])) continue;
    const std::size_t t = words.labels[text[i]];
    TextSegmentTally& tally = tallies[t];
    if (tally.words++ == 0 || i - tally.last_word > settings.gap) ++tally.segments;
    tally.last_word = i;
    tally.weight += related(text[i], t);
    const std::size_t begin = std::max(i, half) - half;
    if (begin < tally.window_end) continue;
    tally.window_end = std::min(i + half + 1, text.size());
    for (std::size_t j = begin; j < tally.window_end; ++j) tally.in_windows += related(text[j], t);
    ++tally.windows;
  }
  return tallies;
}

}  // namespace

TextSegmentScores segment_scores(const Texts& texts, const WordTopics& words, const TextSegmentSettings& settings,
                                 const Context& context) {
  const std::size_t topics = words.vectors.columns();
  std::vector<double> means(words.labels.size());
  for (std::size_t w = 0; w < means.size() && settings.specificity == Specificity::kAverage; ++w) {
    means[w] = ratio(std::accumulate(words.vectors[w].begin(), words.vectors[w].end(), 0.0), topics);
  }
  const auto related = [&](TokenId word, std::size_t t) {
    if (!words.knows(word)) return 0.0;
    return settings.specificity == Specificity::kMaximum ? words.margin(word, t) : words.vectors[word][t] - means[word];
  };
  const auto sums = texts.sum(4 * topics, context, [&](std::span<const TokenId> text, std::span<double> sum) {
    const std::vector<TextSegmentTally> tallies = tally_segments(text, words, settings, related);
    for (std::size_t t = 0; t < topics; ++t) {
      sum[4 * t] += ratio(tallies[t].words, tallies[t].segments);
      sum[4 * t + 1] += ratio(tallies[t].weight, tallies[t].segments);
      sum[4 * t + 2] += ratio(tallies[t].in_windows, tallies[t].windows);
      sum[4 * t + 3] += tallies[t].words > 0 ? 1 : 0;
    }
  });
  TextSegmentScores scores;
  for (std::size_t t = 0; t < topics; ++t) {
    scores.length.push_back(mean_if_any(sums[4 * t], sums[4 * t + 3]));
    scores.weight.push_back(mean_if_any(sums[4 * t + 1], sums[4 * t + 3]));
    scores.window.push_back(mean_if_any(sums[4 * t + 2], sums[4 * t + 3]));
  }
  return scores;
}

}  // namespace topicsmith
