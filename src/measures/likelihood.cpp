#include "topicsmith/measures/likelihood.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "topicsmith/base/hash.h"
#include "topicsmith/model/count_walks.h"
#include "topicsmith/model/theta_entries.h"

namespace topicsmith {
namespace {

/// Each token goes by a toss of its own. An amount that is not whole goes as one, and a large one is halved.
std::vector<TokenCount> take_half(std::vector<TokenCount>& cells) {
  Random random(hash_bytes({reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(TokenCount)}));
  std::vector<TokenCount> taken;
  for (auto& [word, count] : cells) {
    const std::uint64_t tosses = random.next();
    float part = count / 2;
    if (count != std::floor(count)) {
      part = tosses % 2 == 0 ? 0 : count;
    } else if (count < 64) {
      part = static_cast<float>(std::popcount(tosses >> (64 - static_cast<int>(count))));
    }
    if (part > 0) taken.push_back({word, part});
    count -= part;
  }
  return taken;
}

}  // namespace

Fit fit_documents(const Collection& collection, const Model& model, const Level& level,
                  FunctionRef<void(std::size_t, std::span<const float>)> visit, const Context& context) {
  const Dictionary& dictionary = model.dictionary;
  const ThetaRules rules = inference_rules(model, level);
  Fit fit{.sizes = std::vector<double>(level.topics.size())};
  collection.for_each_block(context, [&](const Block& block) {
    const SparseMixtures mixtures = fit_sparse_theta(block, level.phi, rules, context);
    std::vector<std::array<double, 2>> sums(block.size());  // of n ln p, and of n
    parallel_for(context, {0, block.size()}, 64, [&](Range rows) {
      WordProbabilities mixture(level.phi);
      ThetaEntries theta;
      for (std::size_t row = rows.begin; row < rows.end; ++row) {
        list_entries(mixtures.theta, row, theta);
        mixture.set_theta(theta);
        for_each_word_count(block.counts, row, dictionary, [&](TokenId word, double count) {
          const double p = mixture(word);
          sums[row] = {sums[row][0] + count * std::log(p > 0 ? p : dictionary.frequency(word)), sums[row][1] + count};
        });
      }
    });
    ThetaEntries theta;
    for (std::size_t row = 0; row < block.size(); ++row) {
      fit.log_likelihood += sums[row][0];
      fit.tokens += sums[row][1];
      list_entries(mixtures.theta, row, theta);
      for (const auto [t, weight] : theta) fit.sizes[t] += sums[row][1] * weight;
      if (mixtures.fits[row].explained > 0) visit(block.first_document + row, theta_in_full(theta, fit.sizes.size()));
    }
  });
  return fit;
}

TopicValue held_out_perplexity(const Texts& texts, const Model& model, const Level& level, bool completion,
                               const Context& context) {
  constexpr double kSmoothing = 0.01;
  const Dictionary& dictionary = model.dictionary;
  const ThetaRules rules = inference_rules(model, level);
  const auto words = static_cast<double>(dictionary.rows(0).size());
  const auto sums = parallel_sum(context, {0, texts.size()}, 128, 2, [&](Range piece, std::span<double> sum) {
    Counts seen;
    std::vector<std::vector<TokenCount>> scored;
    for (std::size_t d = piece.begin; d < piece.end; ++d) {
      std::vector<TokenCount> cells = texts.counts(d);
      std::erase_if(cells, [&](const TokenCount& cell) { return dictionary.tokens()[cell.token].tf <= kUnseenCount; });
      scored.push_back(completion ? take_half(cells) : cells);
      seen.end_document(cells, dictionary);
    }
    Mixtures mixtures = fit_theta({0, std::move(seen)}, level.phi, rules, context);
    WordProbabilities mixture(level.phi);
    for (std::size_t row = 0; row < scored.size(); ++row) {
      const auto length = static_cast<float>(mixtures.fits[row].explained / dictionary.weight(0));
      const std::span<float> theta = mixtures.theta[row];
      for (std::size_t t = 0; t < theta.size(); ++t) theta[t] = (length * theta[t] + rules.start[0][t]) / (length + 1);
      mixture.set_theta(entries_of(theta));
      for (const auto [word, count] : scored[row]) {
        sum[0] -= count * std::log((1 - kSmoothing) * mixture(word) + kSmoothing / words);
        sum[1] += count;
      }
    }
  });
  return sums[1] > 0 ? TopicValue(std::exp(sums[0] / sums[1])) : std::nullopt;
}

}  // namespace topicsmith
