#include "topicsmith/model/seeds.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/text_counter.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/cooccurrence.h"
#include "topicsmith/model/model.h"

namespace topicsmith {
namespace {

constexpr double kMovedShare = 0.9;      // the rest lets another topic keep another sense of the word
constexpr double kBoost = 0.05;          // of the topic's mass, for the seeds
constexpr double kCompanionShare = 0.5;  // and for the words beside them, lest it drift to a larger subject nearby
constexpr double kStrongNpmi = 0.2;
constexpr double kWeakNpmi = 0.1;

/// What the documents with the seeds have more of than the corpus. A document counts by the square of the seeds' IDF
/// that it holds, so those with several seeds lead.
std::vector<float> words_beside(std::span<const TokenId> seeds, const Sample& sample, const Dictionary& dictionary) {
  std::map<std::uint32_t, double> evidence;
  for (const TokenId seed : seeds) {
    for (const std::uint32_t document : documents_with(sample, seed)) {
      evidence[document] += std::log(1 + ratio(sample.documents.size(), sample.df[seed]));
    }
  }
  std::vector<float> counts(sample.words);
  for (const auto& [document, weight] : evidence) {
    const Range cells = sample.counts.cells(document);
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
      counts[sample.counts.columns[cell]] +=
          static_cast<float>(sample.counts.values[cell] * ratio(weight * weight, cells.size()));
    }
  }
  normalize(counts);
  std::vector<float> excess = counts;
  for (std::size_t w = 0; w < excess.size(); ++w) excess[w] -= static_cast<float>(2 * dictionary.frequency(w));
  return normalize(excess) > 0 ? excess : counts;
}

double mean_npmi(std::span<const TokenId> rows, std::span<const WeightedToken> others, const Sample& sample) {
  double sum = 0;
  for (const TokenId row : rows) {
    const std::vector<std::uint32_t> own = documents_with(sample, row);
    for (const WeightedToken& other : others) {
      std::vector<std::uint32_t> both;
      std::ranges::set_intersection(own, documents_with(sample, other.row), std::back_inserter(both));
      sum += npmi(static_cast<double>(both.size()), sample.df[row], sample.df[other.row],
                  static_cast<double>(sample.documents.size()));
    }
  }
  return ratio(sum, rows.size() * others.size());
}

}  // namespace

Seeds::Seeds(std::span<const SeededTopic> topics, const Dictionary& dictionary, const AnalyzerSettings& analyzer,
             FunctionRef<const Sample&()> sample)
    : dictionary_(dictionary) {
  for (const SeededTopic& topic : topics) {
    TextCounter counter(dictionary, analyzer, {}, TextRole::kQuery);
    std::vector<Word>& words = topics_.emplace_back();
    for (const std::string& text : topic.words) {
      Counts counts;
      counter.count({.text = text}, counts, {});
      std::erase_if(counts.tokens.columns, [&](TokenId row) { return !dictionary.rows(0).contains(row); });
      words.push_back({text, counts.tokens.columns});
    }
    if (rows_of(topics_.size() - 1).empty()) {
      throw UsageError("the model knows none of the seed words " + quote(join(topic.words)) +
                       ": they are absent from the corpus, too rare or too common");
    }
    companions_.push_back(words_beside(rows_of(topics_.size() - 1), sample(), dictionary));
  }
}

std::vector<TokenId> Seeds::rows_of(std::size_t topic) const {
  std::vector<TokenId> rows;
  for (const Word& word : topics_[topic]) rows.insert(rows.end(), word.rows.begin(), word.rows.end());
  std::ranges::sort(rows);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  return rows;
}

void Seeds::plant(std::span<PhiColumn> columns) const {
  std::vector<std::vector<double>> likeness(size(), std::vector<double>(columns.size()));  // Σ_seeds √(φ_wt / f_w)
  for (std::size_t t = 0; t < columns.size() && !empty(); ++t) {
    std::vector<float> phi = columns[t].values(dictionary_, dictionary_.rows(0));
    normalize(phi);
    for (std::size_t topic = 0; topic < size(); ++topic) {
      for (const TokenId seed : rows_of(topic))
        likeness[topic][t] += std::sqrt(phi[seed] / dictionary_.frequency(seed));
    }
  }
  for (std::size_t topic = 0; topic < size(); ++topic) {
    const std::span<const double> open = std::span(likeness[topic]).subspan(topic);
    const std::size_t replaced = topic + static_cast<std::size_t>(std::ranges::max_element(open) - open.begin());
    columns[replaced] = columns[topic];
    for (std::vector<double>& row : likeness) row[replaced] = row[topic];
    columns[topic] = PhiColumn(companions_[topic]);
  }
}

ScaledPhiTerm Seeds::term(std::span<const Topic> topics) const {
  std::map<TokenId, std::map<std::size_t, double>> boosts;  // by seed and its topics
  std::vector<double> masses;
  for (std::size_t topic = 0; topic < topics_.size(); ++topic) {
    const std::vector<TokenId> seeds = rows_of(topic);
    const double mass = topics[topic].mass * dictionary_.mass(0) / dictionary_.total_mass();
    masses.push_back(mass);
    for (const TokenId seed : seeds) boosts[seed][topic] = kBoost * ratio(mass, seeds.size());
  }
  ScaledPhiTerm scaled{.factors = std::vector<std::vector<float>>(dictionary_.modality_count())};
  scaled.factors[0].assign(topics.size(), 1);
  scaled.term = [this, masses, boosts = std::move(boosts)](const TokenRow& row, std::span<float> r_wt) {
    std::ranges::fill(r_wt, 0.0F);
    const auto own = boosts.find(row.token);
    if (own == boosts.end()) {
      for (std::size_t t = 0; t < masses.size(); ++t) {
        r_wt[t] = static_cast<float>(kCompanionShare * masses[t] * companions_[t][row.token]);
      }
      return;
    }
    double moved = 0;
    for (std::size_t t = 0; t < r_wt.size(); ++t) {
      if (!own->second.contains(t)) moved -= r_wt[t] = static_cast<float>(-kMovedShare * row.n_wt[t]);
    }
    for (const auto& [t, boost] : own->second) r_wt[t] = static_cast<float>(boost + ratio(moved, own->second.size()));
  };
  return scaled;
}

std::vector<SeedSupport> Seeds::support(const Phi& phi, std::span<const Topic> topics, const Sample& sample) const {
  std::size_t most_seeds = 0;
  for (std::size_t topic = 0; topic < size(); ++topic) most_seeds = std::max(most_seeds, rows_of(topic).size());
  const auto tops = top_tokens(phi, dictionary_.rows(0), 10 + most_seeds);
  std::vector<SeedSupport> reports;
  for (std::size_t topic = 0; topic < topics_.size(); ++topic) {
    const std::vector<TokenId> seeds = rows_of(topic);
    std::vector<WeightedToken> others = tops[topic];
    std::erase_if(others, [&](const WeightedToken& token) { return std::ranges::binary_search(seeds, token.row); });
    others.resize(std::min<std::size_t>(others.size(), 10));

    SeedSupport report{topics[topic].id};
    for (const Word& word : topics_[topic]) {
      SeedWordSupport& support = report.words.emplace_back(SeedWordSupport{word.text});
      if (word.rows.empty()) continue;
      support.documents = dictionary_.tokens()[word.rows.back()].df;
      support.npmi = mean_npmi(word.rows, others, sample);
    }
    const double overall = mean_npmi(seeds, others, sample);
    report.verdict = "none";
    if (overall >= kWeakNpmi) report.verdict = overall >= kStrongNpmi ? "strong" : "weak";
    reports.push_back(std::move(report));
  }
  return reports;
}

}  // namespace topicsmith
