#include "topicsmith/model/starts/starter.h"

#include <algorithm>

#include "topicsmith/model/algebra.h"
#include "topicsmith/model/engine.h"
#include "topicsmith/model/model.h"
#include "topicsmith/model/passes.h"
#include "topicsmith/model/starts/anchor_start.h"
#include "topicsmith/model/starts/context_start.h"
#include "topicsmith/model/starts/novel_start.h"
#include "topicsmith/model/starts/random_start.h"

namespace topicsmith {

namespace {

/// Within some rows, copies each column that has any counts there.
void copy_counted_columns(MatrixView<const float> from, Range rows, MatrixView<float> to) {
  std::vector<float> totals(from.columns);
  for (std::size_t w = rows.begin; w < rows.end; ++w)
    std::ranges::transform(totals, from[w], totals.begin(), std::plus());
  for (std::size_t w = rows.begin; w < rows.end; ++w) {
    for (std::size_t t = 0; t < from.columns; ++t) to[w][t] = totals[t] > 0 ? from[w][t] : to[w][t];
  }
}

}  // namespace

// The main modality starts from the plan's method, and the others from the θ that it gives. Landmarks keep their own
// counts where there are any, since words alone cannot find the documents that vectors have put together.
void Starter::fill_counters(const LevelPlan& plan, const Seeds& seeds, MatrixView<double> n_wt) {
  const Dictionary& dictionary = collection_.dictionary();
  if (plan.continued) {
    PhiReader phi(*plan.continued);
    for (std::size_t w = 0; w < n_wt.rows; ++w) std::ranges::copy(phi[w], n_wt[w].begin());
    return;
  }
  random_start(dictionary, plan.seed, n_wt, context_);
  if (plan.start == StartKind::kRandom && seeds.empty() && !plan.inherited) return;

  Matrix<float> words = plan.inherited ? inherited_counts(plan) : word_counts(plan);
  if (!seeds.empty()) {
    PhiColumns columns = columns_of(words);
    seeds.plant(columns);
    write_columns(columns, [](std::size_t /*topic*/) { return true; }, dictionary, words);
  }
  mix_in(words, 0, plan, n_wt);
  if (dictionary.modality_count() == 1) return;
  Matrix<float> others = counts_beside(plan, n_wt);
  if (words.rows() == dictionary.size()) copy_counted_columns(words, dictionary.landmark_rows(), others);
  for (std::size_t modality = 1; modality < dictionary.modality_count(); ++modality) {
    mix_in(others, modality, plan, n_wt);
  }
}

GroupedTexts Starter::groups(const LevelPlan& plan, const Level* parents) {
  constexpr std::size_t kMostChildren = 10;  // of a parent, on average
  Block documents(0, collection_.read(sample().documents, context_));
  if (plan.inherited || plan.subjects <= kMaxRank) return {std::move(documents), memberships(plan)};
  const bool parents_serve = parents != nullptr && kMostChildren * subject_count(parents->topics) >= plan.subjects;
  const Level broader = parents_serve ? *parents : broader_than(plan);
  const Model blank{collection_.dictionary(), collection_.size()};
  return divided_start(documents, broader, inference_rules(blank, broader), plan.subjects, plan.seed, context_);
}

Level Starter::broader_than(const LevelPlan& plan) {
  const Dictionary& dictionary = collection_.dictionary();
  constexpr int kRoughPasses = 4;
  const std::size_t topics = std::max(kSparseTopicsFrom, plan.subjects / 5);
  const TrainSettings settings{.topics = {static_cast<int>(topics)}, .passes = kRoughPasses, .seed = plan.seed};
  const Collection& some = sampled(plan_samples(collection_, plan.subjects, false).first);
  return run_em(plan_levels(settings, dictionary, {collection_.size()}).front(),
                {some, {dictionary, collection_.size()}, *this, Seeds(dictionary), nullptr, {}}, context_.silent())
      .level;
}

SparseMatrix Starter::memberships(const LevelPlan& plan) {
  if (!plan.inherited) return spectral().memberships(plan.subjects, context_);
  if (plan.start != StartKind::kRandom)
    return novel_memberships(plan, sample(), spectral(), collection_.dictionary(), context_);
  // Noise in every cell would fill the rows, so the documents are dealt out at random instead.
  std::vector<std::size_t> topics = shuffled_numbers(sample().documents.size(), plan.seed);
  for (std::size_t& topic : topics) topic %= plan.subjects;
  return hard_memberships(topics, plan.subjects);
}

Matrix<float> Starter::inherited_counts(const LevelPlan& plan) {
  const auto columns = std::span(plan.inherited->columns).first(plan.subjects);
  Matrix<float> words = plan.start != StartKind::kRandom && std::ranges::any_of(columns, &PhiColumn::empty)
                            ? member_counts(sample(), memberships(plan), plan.subjects)
                            : Matrix<float>(sampled_rows(collection_.dictionary()), plan.subjects);
  write_columns(columns, [&](std::size_t t) { return !columns[t].empty(); }, collection_.dictionary(), words);
  return words;
}

Matrix<float> Starter::word_counts(const LevelPlan& plan) {
  switch (plan.start) {
    case StartKind::kSpectral:
      return spectral().word_counts(plan.subjects, context_);
    case StartKind::kAnchor:
      return anchor_word_counts(sample(), plan.subjects, plan.seed, context_);
    case StartKind::kContext:
      return context_word_counts(collection_, sample(), plan.subjects, context_);
    case StartKind::kRandom:
      break;
  }
  return {sample().words, plan.subjects};
}

// Σ_d n_dw θ_td for every token, with θ from the main modality alone. Without this, a heavy modality that starts
// alike in all topics would hold every θ at uniform.
Matrix<float> Starter::counts_beside(const LevelPlan& plan, MatrixView<const double> n_wt) {
  Matrix<float> phi(n_wt.rows, n_wt.columns);
  m_step({.n_wt = n_wt}, collection_.dictionary(), {}, phi, context_);
  const Mixtures mixtures =
      fit_theta({0, without_transactions(sample().counts)}, phi, {uniform_theta(plan.topics)}, context_);
  const Block all(0, collection_.read(sample().documents, context_));
  return transposed_times(all.by_token, all.counts.tokens.values, n_wt.rows, mixtures.theta, context_);
}

// Nine parts of the counts to one of the corpus's frequencies, so that no token is ruled out. The random numbers that
// n_wt holds shake that part: a little to set apart topics that start alike, and much for a topic with no counts.
void Starter::mix_in(MatrixView<const float> counts, std::size_t modality, const LevelPlan& plan,
                     MatrixView<double> n_wt) const {
  const Dictionary& dictionary = collection_.dictionary();
  const Range tokens = dictionary.rows(modality);
  std::vector<double> totals(plan.subjects);
  for (std::size_t w = tokens.begin; w < tokens.end; ++w) {
    std::ranges::transform(totals, counts[w], totals.begin(), std::plus());
  }
  parallel_for(context_, tokens, 1024, [&](Range rows) {
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      for (std::size_t t = 0; t < n_wt.columns; ++t) {
        const bool subject = t < plan.subjects;
        const double shake = (subject && totals[t] == 0 ? 10 : 0.1) * n_wt[w][t] * static_cast<double>(n_wt.columns);
        n_wt[w][t] = 0.1 * dictionary.frequency(w) * (1 + shake) + (subject ? 0.9 * ratio(counts[w][t], totals[t]) : 0);
      }
    }
  });
}

}  // namespace topicsmith
