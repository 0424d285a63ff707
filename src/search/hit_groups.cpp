#include "topicsmith/search/hit_groups.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/base/strings.h"
#include "topicsmith/model/e_step.h"
#include "topicsmith/model/starts/k_means.h"

// From a random start, EM on a hundred documents ends in groups that nobody could name. So each topic starts from the
// hits that have one telling term, and a few passes then bring in the hits that say the same in other words.
namespace topicsmith {
namespace {

constexpr std::size_t kMostGroups = 8;

/// ln(1 / frequency), up to a bound, since the rarest terms are names and signatures.
float bounded_rarity(const HitTerms::Term& term) { return std::min(-std::log(term.frequency), 4.0F); }

/// A term that most of the hits have, as the query's own do, divides nothing. A phrase's words count too.
std::vector<float> term_weights(const HitTerms& hits) {
  std::vector<float> weights;
  for (const HitTerms::Term& term : hits.terms) {
    const float reach = std::sqrt(std::sqrt(static_cast<float>(term.hits)));
    const bool divides = ratio(term.hits, hits.counts.rows()) <= 0.6;
    weights.push_back(divides ? reach * bounded_rarity(term) * (term.is_phrase ? 0.5F : 1) : 0);
  }
  return weights;
}

/// The counts times the weights, at unit length, over the terms that have most weight in all. `chosen` gets those.
SparseMatrix weighted_counts(const HitTerms& hits, std::vector<std::uint32_t>& chosen) {
  constexpr std::size_t kMostTerms = 300;
  const std::vector<float> weights = term_weights(hits);
  std::vector<ScoredDocument> ranked;
  for (std::size_t w = 0; w < weights.size(); ++w) {
    if (weights[w] > 0) ranked.push_back({w, weights[w] * static_cast<float>(hits.terms[w].hits - 1)});
  }
  keep_best(ranked, kMostTerms);
  std::vector<std::uint32_t> columns(weights.size(), kMostTerms);
  for (const ScoredDocument& term : ranked) {
    columns[term.document] = static_cast<std::uint32_t>(chosen.size());
    chosen.push_back(static_cast<std::uint32_t>(term.document));
  }
  SparseMatrix rows;
  for (std::size_t hit = 0; hit < hits.counts.rows(); ++hit) {
    for (std::size_t cell = hits.counts.offsets[hit]; cell < hits.counts.offsets[hit + 1]; ++cell) {
      const std::uint32_t w = hits.counts.columns[cell];
      if (columns[w] < kMostTerms) rows.add(columns[w], hits.counts.values[cell] * weights[w]);
    }
    const std::span<float> row = std::span(rows.values).subspan(rows.offsets.back());
    const float length = std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0F));
    for (float& value : row) value /= length;
    rows.end_row();
  }
  return rows;
}

/// Takes, again and again, the term with most weight in the hits that have none of those taken, and makes a column of
/// counters of those hits. The terms are few if they soon cover all.
std::size_t seed_topics(const Block& block, std::size_t most, Matrix<double>& n_wt) {
  const SparseMatrix& rows = block.counts.tokens;
  const ColumnIndex& index = block.by_token;
  std::vector<bool> is_covered(rows.rows());
  const auto entries = [&](std::size_t i) {
    return std::span(index.entries).subspan(index.offsets[i], index.offsets[i + 1] - index.offsets[i]);
  };
  const auto gain = [&](std::size_t i) {
    float sum = 0;
    float largest = 0;  // is left out, as one hit makes no group
    for (const auto [hit, cell] : entries(i)) {
      if (is_covered[hit]) continue;
      sum += rows.values[cell];
      largest = std::max(largest, rows.values[cell]);
    }
    return sum - largest;
  };
  std::vector<float> gains(index.columns.size());
  for (std::size_t t = 0; t < most; ++t) {
    for (std::size_t i = 0; i < gains.size(); ++i) gains[i] = gain(i);
    const auto best = std::ranges::max_element(gains);
    if (best == gains.end() || *best <= 0) return t;
    for (const ColumnIndex::Entry& entry : entries(static_cast<std::size_t>(best - gains.begin()))) {
      if (is_covered[entry.row]) continue;
      is_covered[entry.row] = true;
      for (std::size_t cell = rows.offsets[entry.row]; cell < rows.offsets[entry.row + 1]; ++cell)
        n_wt[rows.columns[cell]][t] += rows.values[cell];
    }
  }
  return most;
}

/// φ_wt ∝ n_wt + β for the first topics. Without β, a hit could never move to a group that lacks one of its terms.
void smooth_and_normalize(const Matrix<double>& n_wt, std::size_t topics, Matrix<float>& phi) {
  constexpr double kBeta = 0.03;
  for (std::size_t t = 0; t < topics; ++t) {
    double total = 0;
    for (std::size_t w = 0; w < n_wt.rows(); ++w) total += n_wt[w][t] + kBeta;
    const double scale = 1 / total;
    for (std::size_t w = 0; w < n_wt.rows(); ++w) phi[w][t] = static_cast<float>((n_wt[w][t] + kBeta) * scale);
  }
}

/// Each hit's group, or kMostGroups for none. No group has only one hit.
std::vector<std::size_t> cluster_hits(const Block& block, std::size_t terms, const Context& context) {
  constexpr int kPasses = 3;
  const auto wanted = static_cast<std::size_t>(std::lround(std::sqrt(0.6 * static_cast<double>(block.size()))));
  Counters counters(terms, kMostGroups);
  const std::size_t topics = seed_topics(block, std::clamp<std::size_t>(wanted, 2, kMostGroups), counters.n_wt);
  if (topics == 0) return std::vector(block.size(), kMostGroups);

  Matrix<float> phi(terms, kMostGroups);
  ThetaRules rules{Matrix<float>(1, kMostGroups), 3};
  std::ranges::fill(rules.start[0].first(topics), 1 / static_cast<float>(topics));
  smooth_and_normalize(counters.n_wt, topics, phi);
  for (int pass = 0; pass < kPasses; ++pass) {
    counters.clear(context);
    e_step(block, phi, rules, counters, context);
    smooth_and_normalize(counters.n_wt, topics, phi);
  }

  const Mixtures mixtures = fit_theta(block, phi, rules, context);
  std::vector<std::size_t> groups = largest_columns(mixtures.theta);
  std::vector<std::size_t> sizes(kMostGroups + 1);
  for (std::size_t hit = 0; hit < groups.size(); ++hit) {
    if (mixtures.fits[hit].explained == 0) groups[hit] = kMostGroups;
    ++sizes[groups[hit]];
  }
  std::ranges::replace_if(groups, [&](std::size_t group) { return sizes[group] < 2; }, kMostGroups);
  return groups;
}

/// By how much commoner a term is in the group than in the other hits, times its rarity in the corpus.
std::vector<ScoredDocument> telling_terms(const HitTerms& hits, std::span<const std::size_t> members) {
  constexpr double kPhraseBonus = 1.3;
  std::vector<std::uint32_t> having(hits.terms.size());
  for (const std::size_t hit : members) {
    for (std::size_t cell = hits.counts.offsets[hit]; cell < hits.counts.offsets[hit + 1]; ++cell)
      ++having[hits.counts.columns[cell]];
  }
  std::vector<ScoredDocument> tokens;
  for (std::size_t w = 0; w < having.size(); ++w) {
    if (having[w] < std::max<std::size_t>(2, members.size() / 5)) continue;
    const HitTerms::Term& term = hits.terms[w];
    const double lead =
        ratio(having[w], members.size()) - 1.5 * ratio(term.hits - having[w], hits.counts.rows() - members.size());
    if (lead > 0) tokens.push_back({term.token, lead * bounded_rarity(term) * (term.is_phrase ? kPhraseBonus : 1)});
  }
  return tokens;
}

}  // namespace

std::vector<NamedGroup> group_hits(const Vocabulary& vocabulary, const Query& query, const HitTerms& hits,
                                   const Context& context) {
  constexpr std::size_t kShortQuery = 20;  // a page has all the words of its subject, so names may use them
  std::vector<std::uint32_t> chosen;
  const Block block(0, without_transactions(weighted_counts(hits, chosen)));
  const std::vector<std::size_t> clusters = cluster_hits(block, chosen.size(), context);
  std::vector<NamedGroup> groups(kMostGroups + 1);
  for (std::size_t hit = 0; hit < clusters.size(); ++hit) groups[clusters[hit]].members.push_back(hit);
  NamedGroup rest = std::move(groups.back());
  groups.pop_back();
  std::ranges::stable_sort(groups, std::greater(), [](const NamedGroup& group) { return group.members.size(); });

  FreshTerms fresh(vocabulary, 1);
  if (query.counts.size() <= kShortQuery) {
    for (const TokenCount& cell : query.counts) fresh.take(cell.token);
  }
  for (NamedGroup& group : groups) {
    group.name = join(fresh.take_best(telling_terms(hits, group.members), 3));
    if (group.name.empty()) rest.members.insert(rest.members.end(), group.members.begin(), group.members.end());
  }
  std::erase_if(groups, [](const NamedGroup& group) { return group.name.empty(); });
  std::ranges::sort(rest.members);
  if (!rest.members.empty()) groups.push_back(std::move(rest));
  return groups;
}

}  // namespace topicsmith
