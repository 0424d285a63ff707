#include "topicsmith/model/matrix_model.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/filter.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/trainer.h"

namespace topicsmith {
namespace {

constexpr int kBatchPasses = 10;

std::vector<std::optional<TokenId>> feature_rows(const Dictionary& dictionary, std::size_t features) {
  std::vector<std::optional<TokenId>> rows(features);
  for (TokenId row = 0; row < dictionary.size(); ++row)
    rows.at(parse_count(dictionary.tokens()[row].key).value()) = row;
  return rows;
}

Dictionary dictionary_of(const SparseMatrix& counts, std::size_t features, const TrainSettings& settings,
                         const Model* earlier) {
  Vocabulary all;
  all.add_modality(kDefaultModality);
  for (std::size_t feature = 0; feature < features; ++feature) {
    const std::string key = std::to_string(feature);
    const auto row = earlier != nullptr ? earlier->dictionary.tokens().find(0, key) : std::nullopt;
    all.put(row ? earlier->dictionary.tokens()[*row] : Token{0, key, key});
  }
  for (std::size_t cell = 0; cell < counts.values.size(); ++cell) {
    if (counts.values[cell] > 0) all.counts(counts.columns[cell]).add_document(counts.values[cell]);
  }
  const auto kept = filter_tokens(all, std::numeric_limits<std::uint64_t>::max(), false, {.min_df = Amount{1}});
  if (kept.front().empty()) throw UsageError("the matrix has only zeros");
  const bool damped = earlier != nullptr ? earlier->dictionary.weighting().damped : settings.damps_counts();
  return Dictionary::select(all, kept, std::vector<ModalityChoice>{{std::string(kDefaultModality)}},
                            {.damped = damped});
}

Collection collection_of(const SparseMatrix& counts, std::size_t features, const Dictionary& dictionary,
                         const BlockLimits& limits, const Context& context) {
  const auto read = [&counts, &dictionary,
                     rows = feature_rows(dictionary, features)](std::span<const std::size_t> documents) {
    return weigh_rows(counts, documents, rows, dictionary);
  };
  return {{counts.rows(), read, [&counts](std::size_t row) { return counts.cells(row).size(); }},
          dictionary,
          context,
          limits};
}

}  // namespace

Model fit_matrix(const SparseMatrix& counts, std::size_t features, const TrainSettings& settings, const Model* earlier,
                 const Context& context) {
  settings.validate();
  if (settings.keep_repeats == false)
    throw UsageError("a matrix's rows all count in full, so ‹keep_repeats› cannot be off");
  if (settings.topics.size() != 1) throw UsageError("a model of a matrix has one level");
  Model model{dictionary_of(counts, features, settings, earlier), counts.rows()};
  const Collection collection =
      collection_of(counts, features, model.dictionary, block_limits(settings, counts.rows()), context);
  Trainer trainer(collection, {.prose = false}, {}, context);
  if (earlier == nullptr) {
    model.levels = {trainer.train(settings).front().level};
    return model;
  }
  const Level& before = earlier->levels.front();
  if (std::cmp_not_equal(subject_count(before.topics), settings.topics.front()))
    throw UsageError("the number of topics has changed since the last fit");
  Matrix<float> n_wt(model.dictionary.size(), before.topics.size());
  const auto rows = model.dictionary.rows_of(earlier->dictionary.tokens());
  PhiReader phi(before.phi);
  for (std::size_t w = 0; w < rows.size(); ++w) {
    for (std::size_t t = 0; t < n_wt.columns(); ++t)
      n_wt[rows[w].value()][t] = static_cast<float>(phi[w][t] * before.topics[t].mass);
  }
  LevelPlan plan = replan_level(settings, model.dictionary, 0, before.topics);
  const SharedMatrix counters = share(std::move(n_wt));
  plan.inherited = {.columns = columns_of(counters),
                    .frozen = std::vector<bool>(counters.columns),
                    .n_wt = counters,
                    .absent_documents = earlier->documents};
  plan.online.reset();
  plan.passes = plan.passes.value_or(kBatchPasses);
  model.levels = {trainer.train_level(plan, nullptr, "Training", context).level};
  model.documents += earlier->documents;
  return model;
}

Matrix<float> matrix_components(const Model& model, std::size_t features) {
  const Level& level = model.levels.at(0);
  Matrix<float> components(level.topics.size(), features);
  const auto rows = feature_rows(model.dictionary, features);
  PhiReader phi(level.phi);
  for (std::size_t feature = 0; feature < features; ++feature) {
    for (std::size_t t = 0; t < level.topics.size() && rows[feature]; ++t)
      components[t][feature] = phi[*rows[feature]][t];
  }
  return components;
}

MatrixFit transform_matrix(const Model& model, const SparseMatrix& counts, std::size_t features,
                           const Context& context) {
  const Level& level = model.levels.at(0);
  const std::size_t subjects = subject_count(level.topics);
  MatrixFit fit{Matrix<float>(counts.rows(), subjects)};
  const ThetaRules rules = inference_rules(model, level);
  Likelihood likelihood(model.dictionary.size());
  const Collection collection = collection_of(counts, features, model.dictionary, {.cached_bytes = 0}, context);
  collection.for_each_block(context, [&](const Block& block) {
    const Mixtures mixtures = fit_theta(block, level.phi, rules, context);
    likelihood.add(block.counts.tokens, mixtures.ratios, mixtures.fits);
    for (std::size_t row = 0; row < block.size(); ++row) {
      const std::span<float> shares = fit.theta[block.first_document + row];
      std::ranges::copy(mixtures.theta[row].first(subjects), shares.begin());
      if (mixtures.fits[row].explained == 0 || normalize(shares) == 0) std::ranges::fill(shares, ratio(1, subjects));
    }
  });
  fit.log_likelihood = likelihood.total(model.dictionary);
  return fit;
}

}  // namespace topicsmith
