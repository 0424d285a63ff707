#include "topicsmith/model/regularizers/one_topic.h"

#include "topicsmith/base/statistics.h"
#include "topicsmith/kernels/one_topic.h"

namespace topicsmith {

kernels::ThetaHook OneTopic::theta_term(Strength strength, const Scope& scope) const {
  constexpr double kOwnOdds = 0.7 / 0.3;
  constexpr float kSharpness = 5;  // a soft choice lets the topics drift into each other
  const std::size_t subjects = subject_count(scope.topics);
  require_parameter(length > 0 && strength.tau > 0 && strength.tau <= 1 && scope.named.size() == subjects, kName,
                    "needs a length above 0 and a τ from 0 to 1, and takes no topics");

  // It counts the background topics from the end, so it also serves a document's shortlist.
  return [dictionary = scope.facts.dictionary, tau = static_cast<float>(strength.factor * strength.tau),
          longest = static_cast<float>(length),
          backgrounds = scope.topics.size() - subjects](const kernels::InnerPass& pass, std::span<float> sum) {
    const float size = std::max(pass.length, static_cast<float>(pass.tokens.size())) / longest;
    // A transaction stands last, under a number past the tokens. It has tied its own tokens together already.
    if (size >= 1 || pass.tokens.empty() || pass.tokens.back() >= dictionary.size()) return;
    const std::span<float> posterior = pass.memo.first(sum.size() - backgrounds);
    if (pass.number == 0) {
      thread_local std::vector<float> lifts;
      lifts.clear();
      for (const TokenId token : pass.tokens)
        lifts.push_back(static_cast<float>(std::min(ratio(kOwnOdds, dictionary.frequency(token)), 1e30)));
      kernels::one_topic_posterior(pass, lifts, kSharpness, posterior);
    }
    kernels::move_counts(pass, posterior, tau * (1 - size * size) * (1 - size * size), sum);
  };
}

}  // namespace topicsmith
