#include "topicsmith/model/starts/novel_start.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr double kKnownDocumentWeight = 0.1;  // so that appended documents get the new topics

/// Adds a row of max(0, √p_w − √f_w) at unit length, so that common words make no two alike. That leaves few words.
void add_distinctive_words(std::span<float> counts, const Dictionary& dictionary, SparseMatrix& rows) {
  normalize(counts);
  const std::size_t first = rows.values.size();
  for (TokenId w = 0; w < counts.size(); ++w) {
    if (counts[w] == 0) continue;
    const auto usual = static_cast<float>(dictionary.frequency(w));
    if (counts[w] > usual) rows.add(w, std::sqrt(counts[w]) - std::sqrt(usual));
  }
  scale_to_unit_length(std::span(rows.values).subspan(first));
  rows.end_row();
}

/// Clusters × words.
SparseMatrix cluster_words(const Sample& sample, std::span<const std::size_t> clusters, std::size_t count,
                           const Dictionary& dictionary) {
  std::vector<std::vector<std::size_t>> members(count);
  for (std::size_t d = 0; d < clusters.size(); ++d) members[clusters[d]].push_back(d);
  SparseMatrix rows;
  for (const std::vector<std::size_t>& documents : members) {
    std::vector<float> counts(sample.words);
    for (const std::size_t d : documents) {
      for (std::size_t cell = sample.counts.offsets[d]; cell < sample.counts.offsets[d + 1]; ++cell)
        counts[sample.counts.columns[cell]] += sample.counts.values[cell];
    }
    add_distinctive_words(counts, dictionary, rows);
  }
  return rows;
}

}  // namespace

SparseMatrix novel_memberships(const LevelPlan& plan, const Sample& sample, const SpectralStart& spectral,
                               const Dictionary& dictionary, const Context& context) {
  const Inheritance& inherited = plan.inherited.value();
  const std::size_t count =
      std::min(sample.documents.size(), plan.subjects + 2 + Random(plan.seed).below(5 * plan.subjects));
  std::vector<std::size_t> clusters = spectral.clusters(count, plan.seed, context);
  std::vector<double> sizes(count);
  for (std::size_t row = 0; row < clusters.size(); ++row) {
    sizes[clusters[row]] += sample.documents[row] < inherited.known_documents ? kKnownDocumentWeight : 1;
  }

  const SparseMatrix candidates = cluster_words(sample, clusters, count, dictionary);
  const SparseMatrix by_word = transposed(candidates, sample.words);
  std::vector<double> likeness(count);
  const auto avoid = [&](const SparseMatrix& rows, std::size_t row) {
    context.check();
    std::vector<double> cosines(count);
    for (std::size_t cell = rows.offsets[row]; cell < rows.offsets[row + 1]; ++cell) {
      const Range holders = by_word.cells(rows.columns[cell]);
      for (std::size_t i = holders.begin; i < holders.end; ++i)
        cosines[by_word.columns[i]] += rows.values[cell] * by_word.values[i];
    }
    std::ranges::transform(likeness, cosines, likeness.begin(), std::ranges::max);
  };
  const auto subjects = std::span(inherited.columns).first(plan.subjects);
  for (const std::span<const PhiColumn> columns : {subjects, std::span(inherited.avoided)}) {
    for (const PhiColumn& column : columns) {
      std::vector<float> phi = column.values(dictionary, dictionary.rows(0));
      SparseMatrix words;
      add_distinctive_words(phi, dictionary, words);
      avoid(words, 0);
    }
  }

  std::vector<std::size_t> topics(count, plan.subjects);  // by cluster; at first none
  const auto worth = [&](std::size_t c) { return std::sqrt(sizes[c]) * std::pow(1.01 - likeness[c], 2); };
  for (std::size_t t = 0; t < subjects.size(); ++t) {
    if (!subjects[t].empty()) continue;
    const std::size_t best = std::ranges::max(std::views::iota(std::size_t{0}, count), {}, worth);
    if (std::exchange(sizes[best], 0) == 0) break;
    topics[best] = t;
    avoid(candidates, best);
  }
  for (std::size_t& cluster : clusters) cluster = topics[cluster];
  return hard_memberships(clusters, plan.subjects);
}

}  // namespace topicsmith
