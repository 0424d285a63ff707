#include "topicsmith/measures/segmentation.h"

#include <algorithm>
#include <cmath>

namespace topicsmith {
namespace {

/// Just after the last end of a sentence or paragraph; 0 if there is none.
std::size_t start_after_break(std::string_view gap) {
  std::size_t start = 0;
  for (const std::string_view mark : {". ", ".\n", "! ", "!\n", "? ", "?\n", ".\" ", "\n\n", "。"}) {
    if (const std::size_t at = gap.rfind(mark); at != std::string_view::npos) start = std::max(start, at + mark.size());
  }
  return start;
}

}  // namespace

std::vector<Stretch> find_stretches(std::string_view text, const KnownTokens& tokens, const Dictionary& dictionary,
                                    const Level& level, std::span<const float> theta) {
  constexpr double kChangeCost = 9;  // in nats
  constexpr double kChangeCostAtBreak = 3;
  const std::vector<float> shares = subject_theta(theta, level.topics);
  std::vector<std::size_t> states;
  for (std::size_t t = 0; t < shares.size(); ++t) {
    if (shares[t] >= std::min(0.01F, std::ranges::max(shares))) states.push_back(t);
  }
  struct Step {
    std::size_t cut;   // where a stretch that starts at this word starts
    std::size_t best;  // the likeliest state before it
  };
  std::vector<Step> steps;
  std::vector<bool> changed;  // steps × states
  std::vector<double> scores(states.size());
  std::size_t last_end = 0;
  PhiReader phi(level.phi);
  for (std::size_t i = 0; i < tokens.sequence.size(); ++i) {
    const TokenId word = tokens.sequence[i];
    if (!dictionary.rows(0).contains(word)) continue;
    const std::string_view gap =
        text.substr(last_end, std::max<std::size_t>(tokens.spans[i].begin, last_end) - last_end);
    const std::size_t sentence_start = start_after_break(gap);
    const auto best = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
    const double before = scores[best] - (sentence_start > 0 ? kChangeCostAtBreak : kChangeCost);
    for (std::size_t s = 0; s < states.size(); ++s) {
      const double by_change = before + std::log(shares[states[s]]);
      changed.push_back(steps.empty() || by_change > scores[s]);
      // Half of any stretch is common words.
      scores[s] =
          (changed.back() ? by_change : scores[s]) + std::log(phi[word][states[s]] + dictionary.frequency(word));
    }
    steps.push_back({steps.empty() ? 0 : last_end + (sentence_start > 0 ? sentence_start : gap.size()), best});
    last_end = tokens.spans[i].end();
  }
  std::vector<Stretch> stretches;
  auto state = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
  for (std::size_t i = steps.size(), end = text.size(); i-- > 0;) {
    if (!changed[i * states.size() + state]) continue;
    stretches.push_back({{steps[i].cut, end}, states[state]});
    end = steps[i].cut;
    state = steps[i].best;
  }
  std::ranges::reverse(stretches);
  return stretches;
}

}  // namespace topicsmith
