#include "topicsmith/model/starts/context_start.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr std::size_t kHalfWindow = 5;
constexpr std::size_t kContextWords = 200;  // a context keeps only its commonest words
constexpr std::size_t kMinPoints = 3;

struct WordContext {
  std::uint32_t df = 0;
  double entropy = 0;
  std::vector<TokenId> words;  // ascending
  std::vector<float> shares;
};

/// p(v|w) over the words v within the window of w, and its entropy H = −Σ_v p(v|w) ln p(v|w).
WordContext summarize_context(std::vector<TokenId> neighbours, std::uint32_t df) {
  WordContext context{df};
  std::ranges::sort(neighbours);
  std::vector<std::pair<double, TokenId>> counts;
  for (const TokenId word : neighbours) {
    if (counts.empty() || counts.back().second != word) counts.emplace_back(0, word);
    ++counts.back().first;
  }
  for (const auto& [count, word] : counts) {
    context.entropy -= ratio(count, neighbours.size()) * std::log(ratio(count, neighbours.size()));
  }
  std::ranges::stable_sort(counts, std::greater(), &std::pair<double, TokenId>::first);
  counts.resize(std::min(counts.size(), kContextWords));
  std::ranges::sort(counts, {}, &std::pair<double, TokenId>::second);
  for (const auto& [count, word] : counts) {
    context.words.push_back(word);
    context.shares.push_back(static_cast<float>(count));
  }
  normalize(context.shares);
  return context;
}

/// Of the `count` commonest words.
std::vector<WordContext> gather_contexts(const Collection& collection, const Sample& sample, std::size_t count,
                                         const Context& context) {
  std::vector<std::vector<TokenId>> neighbours(count);
  for (const std::size_t document : sample.documents) {
    context.check();
    const std::vector<TokenId> text = collection.sequence(document);
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] >= count || neighbours[text[i]].size() > 100'000) continue;
      const std::size_t first = i - std::min(i, kHalfWindow);
      const auto window = std::span(text).subspan(first, std::min(text.size(), i + kHalfWindow + 1) - first);
      neighbours[text[i]].insert(neighbours[text[i]].end(), window.begin(), window.end());
    }
  }
  std::vector<WordContext> contexts(count);
  parallel_for(context, {0, count}, 16, [&](Range words) {
    for (std::size_t w = words.begin; w < words.end; ++w) {
      contexts[w] = summarize_context(std::move(neighbours[w]), sample.df[w]);
    }
  });
  std::erase_if(contexts, [](const WordContext& candidate) { return candidate.words.empty(); });
  return contexts;
}

/// The fifth with the lowest entropy among words about equally common, since entropy grows with frequency.
std::vector<WordContext> narrowest(std::vector<WordContext> contexts) {
  std::map<int, std::vector<WordContext>> bands;
  for (WordContext& context : contexts) {
    bands[static_cast<int>(2 * std::log2(1 + context.df))].push_back(std::move(context));
  }
  std::vector<WordContext> narrow;
  for (auto& [band, members] : bands) {
    std::ranges::stable_sort(members, {}, &WordContext::entropy);
    std::move(members.begin(), members.begin() + static_cast<std::ptrdiff_t>((members.size() + 4) / 5),
              std::back_inserter(narrow));
  }
  return narrow;
}

/// √JS, with JS = 1 + ½ Σ_v [p log₂(p / (p + q)) + q log₂(q / (p + q))] over the shared words alone. It is from 0 to 1.
float jensen_shannon_distance(const WordContext& a, const WordContext& b) {
  double divergence = 1;
  for (std::size_t i = 0, j = 0; i < a.words.size() && j < b.words.size();) {
    if (a.words[i] != b.words[j]) {
      ++(a.words[i] < b.words[j] ? i : j);
      continue;
    }
    const double p = a.shares[i++];
    const double q = b.shares[j++];
    divergence += (p * std::log2(p / (p + q)) + q * std::log2(q / (p + q))) / 2;
  }
  return static_cast<float>(std::sqrt(std::max(divergence, 0.0)));
}

using Clusters = std::vector<std::vector<std::size_t>>;

/// A point with kMinPoints within the radius is a core, and a cluster is all that cores reach. The rest is noise, which
/// suits contexts: most belong to no subject.
Clusters dbscan(const Matrix<float>& distances, float radius) {
  const auto is_core = [&](std::size_t point) {
    return std::cmp_greater_equal(
        std::ranges::count_if(distances[point], [&](float distance) { return distance <= radius; }), kMinPoints);
  };
  Clusters clusters;
  std::vector<bool> taken(distances.rows());
  for (std::size_t first = 0; first < taken.size(); ++first) {
    if (taken[first] || !is_core(first)) continue;
    taken[first] = true;
    std::vector<std::size_t>& members = clusters.emplace_back(1, first);
    for (std::size_t next = 0; next < members.size(); ++next) {
      if (!is_core(members[next])) continue;
      for (std::size_t other = 0; other < taken.size(); ++other) {
        if (taken[other] || distances[members[next]][other] > radius) continue;
        taken[other] = true;
        members.push_back(other);
      }
    }
  }
  return clusters;
}

/// No one radius suits every corpus, so this takes the one that gives most clusters. The largest become topics, and if
/// they are too few, so do the contexts farthest from all that is taken.
Clusters choose_clusters(const Matrix<float>& distances, std::size_t topics, const Context& context) {
  Clusters best;
  for (int percent = 20; percent < 96; percent += 2) {
    context.check();
    Clusters clusters = dbscan(distances, static_cast<float>(percent) / 100);
    if (clusters.size() >= best.size()) best = std::move(clusters);
  }
  std::ranges::stable_sort(best, std::greater(), &std::vector<std::size_t>::size);
  best.resize(std::min(best.size(), topics));

  std::vector<float> gaps(distances.rows(), 1);
  const auto take = [&](std::size_t point) {
    std::ranges::transform(gaps, distances[point], gaps.begin(), [](float a, float b) { return std::min(a, b); });
  };
  for (const auto& members : best) std::ranges::for_each(members, take);
  while (best.size() < std::min(topics, gaps.size())) {
    take(best.emplace_back(1, std::ranges::max_element(gaps) - gaps.begin()).front());
  }
  return best;
}

}  // namespace

Matrix<float> context_word_counts(const Collection& collection, const Sample& sample, std::size_t topics,
                                  const Context& context) {
  context.report("Starting", std::nullopt);
  const std::size_t candidates = std::min(std::clamp<std::size_t>(10 * topics, 3000, 20'000), sample.words);
  const std::vector<WordContext> contexts = narrowest(gather_contexts(collection, sample, candidates, context));
  if (contexts.empty()) throw UsageError("‹start=cdc› needs a main modality whose tokens stand in the text in order");
  Matrix<float> distances(contexts.size(), contexts.size());
  parallel_for(context, {0, contexts.size()}, 8, [&](Range rows) {
    for (std::size_t i = rows.begin; i < rows.end; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        distances[i][j] = distances[j][i] = jensen_shannon_distance(contexts[i], contexts[j]);
      }
    }
  });
  Matrix<float> counts(sample.words, topics);
  const Clusters clusters = choose_clusters(distances, topics, context);
  for (std::size_t t = 0; t < clusters.size(); ++t) {
    for (const std::size_t member : clusters[t]) {
      for (std::size_t i = 0; i < contexts[member].words.size(); ++i) {
        counts[contexts[member].words[i]][t] += contexts[member].shares[i];
      }
    }
  }
  return counts;
}

}  // namespace topicsmith
