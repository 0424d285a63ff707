#include "topicsmith/measures/intratext.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

std::vector<double> sum_over_known(const Texts& texts, const WordTopics& words, std::size_t width,
                                   const Context& context,
                                   FunctionRef<void(std::span<const TokenId>, std::span<double>)> add) {
  return texts.sum(width, context, [&](std::vector<TokenId>& text, std::span<double> sum) {
    std::erase_if(text, [&](TokenId word) { return !words.knows(word); });
    add(text, sum);
  });
}

}  // namespace

std::vector<TopicValue> toplen(const Texts& texts, const WordTopics& words, const Context& context) {
  constexpr double kStartingBalance = 0.01;
  const std::size_t topics = words.vectors.columns();
  const auto sums =
      sum_over_known(texts, words, 2 * topics, context, [&](std::span<const TokenId> text, std::span<double> sum) {
        std::vector<std::size_t> used(topics);  // where each topic's last run ended
        for (std::size_t start = 0; start < text.size(); ++start) {
          const std::size_t t = words.labels[text[start]];
          if (start < used[t]) continue;
          std::size_t end = start;
          for (double balance = kStartingBalance; end < text.size(); ++end) {
            balance += words.margin(text[end], t);
            if (balance < 0) break;
          }
          used[t] = end;
          sum[t] += static_cast<double>(end - start);
          ++sum[topics + t];
        }
      });
  std::vector<TopicValue> lengths;
  for (std::size_t t = 0; t < topics; ++t) lengths.push_back(mean_if_any(sums[t], sums[topics + t]));
  return lengths;
}

TopicValue focon(const Texts& texts, const WordTopics& words, const Context& context) {
  const auto sums = sum_over_known(texts, words, 2, context, [&](std::span<const TokenId> text, std::span<double> sum) {
    for (std::size_t i = 1; i < text.size(); ++i) {
      for (const std::size_t t : {words.labels[text[i - 1]], words.labels[text[i]]}) {
        sum[0] -= std::abs(double{words.vectors[text[i - 1]][t]} - words.vectors[text[i]][t]);
      }
      ++sum[1];
    }
  });
  return mean_if_any(sums[0], sums[1]);
}

std::vector<TopicValue> semantic_variance(const Texts& texts, const WordTopics& words, std::size_t width,
                                          const Context& context) {
  const std::size_t topics = words.vectors.columns();
  const auto sums =
      sum_over_known(texts, words, topics + 1, context, [&](std::span<const TokenId> text, std::span<double> sum) {
        const std::size_t size = std::min(width, text.size());
        const double each = ratio(1, size);
        std::vector<double> mean(topics);
        std::vector<double> mean_square(topics);
        const auto add = [&](TokenId word, double weight) {
          const std::span<const float> x = words.vectors[word];
          for (std::size_t t = 0; t < topics; ++t) {
            mean[t] += weight * x[t];
            mean_square[t] += weight * x[t] * x[t];
          }
        };
        for (std::size_t i = 0; i < text.size(); ++i) {
          add(text[i], each);
          if (i >= size) add(text[i - size], -each);
          if (i + 1 < size) continue;
          for (std::size_t t = 0; t < topics; ++t) sum[t] -= mean_square[t] - mean[t] * mean[t];
          ++sum[topics];
        }
      });
  std::vector<TopicValue> variances;
  for (std::size_t t = 0; t < topics; ++t) variances.push_back(mean_if_any(sums[t], sums[topics]));
  return variances;
}

PairLikeness semantic_pairs(const Texts& texts, const WordTopics& words, std::size_t width, const Context& context) {
  std::vector<double> squares;
  for (TokenId w = 0; w < words.labels.size(); ++w) squares.push_back(dot(words.vectors[w], words.vectors[w]));
  const auto sums = sum_over_known(texts, words, 3, context, [&](std::span<const TokenId> text, std::span<double> sum) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      for (std::size_t j = i + 1; j < std::min(i + width, text.size()); ++j) {
        const double distance = squared_distance(words.vectors[text[i]], words.vectors[text[j]]);
        sum[0] -= std::sqrt(distance);
        sum[1] +=
            (squares[text[i]] + squares[text[j]] - distance) / (2 * std::sqrt(squares[text[i]] * squares[text[j]]));
        ++sum[2];
      }
    }
  });
  return {mean_if_any(sums[0], sums[2]), mean_if_any(sums[1], sums[2])};
}

}  // namespace topicsmith
