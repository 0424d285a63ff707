#include "topicsmith/model/starts/family.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "topicsmith/base/key_index.h"
#include "topicsmith/base/statistics.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

float lift_of(float count, float inverse) { return count > 0 ? std::log(1 + count * inverse) : 0; }

}  // namespace

Family::Family(const SparseMatrix& texts, std::size_t groups, double expected, std::uint64_t seed)
    : groups_(shuffled_numbers(texts.rows(), seed)), lengths_(groups), sizes_(groups) {
  constexpr int kSweeps = 12;
  keep_shared_words(texts);
  mu_ = std::accumulate(texts_.values.begin(), texts_.values.end(), 0.0) / expected;
  for (float& value : inverse_) value *= static_cast<float>(expected);
  counts_ = Matrix<float>(usual_.size(), groups);
  lifts_ = Matrix<float>(usual_.size(), groups);
  for (std::size_t text = 0; text < groups_.size(); ++text) add(text, groups_[text] %= groups, 1);

  std::vector<float> scores(groups);
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    std::size_t moved = 0;
    for (std::size_t text = 0; text < groups_.size(); ++text) {
      const std::size_t best = sizes_[groups_[text]] > 1 ? best_group(text, scores) : groups_[text];
      if (best == groups_[text]) continue;
      add(text, groups_[text], -1);
      add(text, groups_[text] = best, 1);
      ++moved;
    }
    if (moved <= groups_.size() / 100) break;
  }
}

// A word of one text says nothing of its group.
void Family::keep_shared_words(const SparseMatrix& texts) {
  struct Word {
    std::uint32_t texts = 0;
    float count = 0;
    std::uint32_t number = 0;  // from 1
  };
  KeyMap<Word> words;
  for (std::size_t cell = 0; cell < texts.values.size(); ++cell) {
    Word& word = words[texts.columns[cell]];
    ++word.texts;
    word.count += texts.values[cell];
  }
  for (std::size_t text = 0; text < texts.rows(); ++text) {
    for (std::size_t cell = texts.offsets[text]; cell < texts.offsets[text + 1]; ++cell) {
      Word& word = words[texts.columns[cell]];
      if (word.texts < 2) continue;
      if (word.number == 0) {
        usual_.push_back(word.count / static_cast<float>(word.texts));
        inverse_.push_back(1 / (word.count - usual_.back()));
        word.number = static_cast<std::uint32_t>(usual_.size());
      }
      texts_.add(word.number - 1, texts.values[cell]);
    }
    texts_.end_row();
  }
}

void Family::add(std::size_t text, std::size_t group, float sign) {
  for (std::size_t cell = texts_.offsets[text]; cell < texts_.offsets[text + 1]; ++cell) {
    const std::uint32_t w = texts_.columns[cell];
    lifts_[w][group] = lift_of(counts_[w][group] += sign * texts_.values[cell], inverse_[w]);
    lengths_[group] += sign * texts_.values[cell];
  }
  sizes_[group] = sign > 0 ? sizes_[group] + 1 : sizes_[group] - 1;
}

std::size_t Family::best_group(std::size_t text, std::span<float> scores) const {
  const std::size_t own = groups_[text];
  std::ranges::fill(scores, 0.0F);
  float at_home = 0;
  double length = 0;
  for (std::size_t cell = texts_.offsets[text]; cell < texts_.offsets[text + 1]; ++cell) {
    const std::uint32_t w = texts_.columns[cell];
    const float count = texts_.values[cell];
    std::ranges::transform(scores, lifts_[w], scores.begin(),
                           [=](float sum, float lift) { return sum + count * lift; });
    at_home += count * lift_of(counts_[w][own] - count, inverse_[w]);
    length += count;
  }
  if (length == 0) return own;
  scores[own] = at_home;
  for (std::size_t k = 0; k < scores.size(); ++k)
    scores[k] -= static_cast<float>(length * std::log1p((lengths_[k] - (k == own ? length : 0)) / mu_));
  return static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
}

// A group's log-likelihood is Σ_w n_wk ln(1 + (n_wk − one text's) / (μ f_w)) − n_k ln(1 + n_k / μ), so only the words
// that both groups have change the first part.
std::vector<double> Family::losses_with(std::size_t group) const {
  const auto spread = [&](double length) { return length * std::log1p(ratio(length, mu_)); };
  std::vector<double> losses;
  for (const double length : lengths_)
    losses.push_back(spread(length + lengths_[group]) - spread(length) - spread(lengths_[group]));
  for (std::size_t w = 0; w < counts_.rows(); ++w) {
    const float least = 1e-3F * usual_[w];  // what is left of a sum after its texts have gone
    const float own = counts_[w][group];
    if (own < least) continue;
    const auto fit = [&](float count) { return count * lift_of(count - usual_[w], inverse_[w]); };
    const float alone = fit(own);
    for (std::size_t k = 0; k < losses.size(); ++k) {
      if (const float other = counts_[w][k]; other >= least) losses[k] += alone + fit(other) - fit(own + other);
    }
  }
  return losses;
}

std::vector<Family::Join> Family::join_all() {
  std::vector<std::size_t> left(sizes_.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<std::vector<double>> losses;
  for (const std::size_t group : left) losses.push_back(losses_with(group));

  std::vector<Join> joins;
  while (left.size() > 1) {
    Join best{left[1], left[0], losses[left[0]][left[1]]};
    for (std::size_t i = 0; i < left.size(); ++i) {
      for (const std::size_t from : std::span(left).subspan(i + 1)) {
        if (losses[left[i]][from] < best.loss) best = {from, left[i], losses[left[i]][from]};
      }
    }
    if (!joins.empty()) best.loss = std::max(best.loss, joins.back().loss);
    joins.push_back(best);

    std::erase(left, best.from);
    for (std::size_t w = 0; w < counts_.rows(); ++w)
      counts_[w][best.into] += std::exchange(counts_[w][best.from], 0.0F);
    lengths_[best.into] += lengths_[best.from];
    losses[best.into] = losses_with(best.into);
    for (const std::size_t other : left) losses[other][best.into] = losses[best.into][other];
  }
  return joins;
}

}  // namespace topicsmith
