#include "topicsmith/search/similarity.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/base/context.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr double kSmoothing = 0.01;

double x_log_ratio(double x, double y) { return x > 0 ? x * std::log(x / y) : 0; }

}  // namespace

double similarity(Similarity measure, std::span<const float> query, std::span<const float> document) {
  const auto sum = [&](const auto& term) {
    double total = 0;
    for (std::size_t t = 0; t < query.size(); ++t) total += term(double{query[t]}, double{document[t]});
    return total;
  };
  switch (measure) {
    case Similarity::kCosine:
      return std::min(1.0, ratio(dot(query, document), std::sqrt(dot(query, query) * dot(document, document))));
    case Similarity::kEuclidean:
      return -std::sqrt(sum([](double q, double d) { return (q - d) * (q - d); }));
    case Similarity::kManhattan:
      return -sum([](double q, double d) { return std::abs(q - d); });
    case Similarity::kHellinger:
      return -std::sqrt(std::max(0.0, 1 - sum([](double q, double d) { return std::sqrt(q * d); })));
    case Similarity::kKullbackLeibler:
      return -sum(
          [&](double q, double d) { return x_log_ratio(q, (1 - kSmoothing) * d + ratio(kSmoothing, query.size())); });
    default:
      return -sum([](double q, double d) { return (x_log_ratio(q, (q + d) / 2) + x_log_ratio(d, (q + d) / 2)) / 2; });
  }
}

float shared_term(Similarity measure, float query, float document, std::size_t topics) {
  switch (measure) {
    case Similarity::kCosine:
      return query * document;
    case Similarity::kEuclidean:
      return 2 * query * document;
    case Similarity::kManhattan:
      return std::min(query, document);
    case Similarity::kHellinger:
      return std::sqrt(query * document);
    case Similarity::kKullbackLeibler:
      return query * static_cast<float>(std::log1p((1 - kSmoothing) * document / ratio(kSmoothing, topics)));
    default:
      return static_cast<float>(-(x_log_ratio(query, query + document) + x_log_ratio(document, query + document)) / 2);
  }
}

}  // namespace topicsmith
