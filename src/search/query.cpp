#include "topicsmith/search/query.h"

#include <algorithm>

#include "topicsmith/base/context.h"
#include "topicsmith/corpus/token_reader.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/search/closeness.h"

namespace topicsmith {
namespace {

/// As if `part` had that length.
void add_scaled(const Query& part, double length, double weight, Query& sum) {
  const double scale = weight * ratio(length, part.length());
  for (const auto [token, count] : part.counts) sum.counts.push_back({token, static_cast<float>(count * scale)});
  sum.topics.resize(std::max(sum.topics.size(), part.topics.size()));
  for (std::size_t level = 0; level < part.topics.size(); ++level) {
    sum.topics[level].resize(part.topics[level].size());
    for (std::size_t t = 0; t < part.topics[level].size(); ++t)
      sum.topics[level][t] += static_cast<float>(weight * part.topics[level][t]);
  }
  add_vector(part.vector, weight, sum.vector);
}

void tidy(Query& query) {
  merge_counts(query.counts);
  std::erase_if(query.counts, [](const TokenCount& cell) { return cell.count <= 0; });
  bool has_topics = true;
  for (std::vector<float>& shares : query.topics) {
    for (float& share : shares) share = std::max(share, 0.0F);
    has_topics = normalize(shares) > 0 && has_topics;
  }
  if (!has_topics) query.topics.clear();
  scale_to_unit_length(query.vector);
  if (dot(query.vector, query.vector) == 0) query.vector.clear();
}

}  // namespace

double Query::length() const {
  double sum = 0;
  for (const TokenCount& cell : counts) sum += cell.count;
  return sum;
}

Query combine(std::vector<Query> parts) {
  if (parts.size() == 1) return std::move(parts.front());
  double total = 0;
  for (const Query& part : parts) total += part.length();
  Query sum{.known = 0};
  for (const Query& part : parts) {
    sum.known = std::max(sum.known, part.known);
    add_scaled(part, ratio(total, parts.size()), 1, sum);
    sum.sequence.insert(sum.sequence.end(), part.sequence.begin(), part.sequence.end());
    sum.literals.insert(sum.literals.end(), part.literals.begin(), part.literals.end());
    sum.sequence.push_back(kUnknownToken);  // so that no run of words spans two parts
  }
  tidy(sum);
  return sum;
}

Query refine(Query query, std::span<const Query> relevant, std::span<const Query> irrelevant) {
  constexpr double kTowards = 1;
  constexpr double kAway = -0.25;
  if (relevant.empty() && irrelevant.empty()) return query;
  const double length = query.length();
  for (const Query& document : relevant) add_scaled(document, length, ratio(kTowards, relevant.size()), query);
  for (const Query& document : irrelevant) add_scaled(document, length, ratio(kAway, irrelevant.size()), query);
  tidy(query);
  return query;
}

}  // namespace topicsmith
