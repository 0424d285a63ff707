#include <algorithm>
#include <utility>

#include "topicsmith/search/word_index.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/stored_ledger.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/workspace/steps.h"

namespace topicsmith {
namespace {

void summarize(const Level& level, const IndexSummary& index, LevelInfo& info) {
  info.topics = info.background = info.dead = 0;
  info.empty_documents = index.empty;
  info.theta_sparsity = index.theta_sparsity;
  for (const Topic& topic : level.topics) {
    ++(topic.background ? info.background : info.topics);
    if (topic.dead) ++info.dead;
  }
  std::int64_t zeros = 0;
  PhiReader phi(level.phi);
  for (std::size_t row = 0; row < level.phi.rows; ++row) zeros += std::ranges::count(phi[row].first(info.topics), 0.0F);
  info.phi_sparsity = ratio(zeros, level.phi.rows * info.topics);
}

}  // namespace

std::vector<IndexSummary> index_step(Change& change, const StoredCorpus& corpus, const Model& model,
                                     const Collection& collection, const Context& context) {
  if (change.state().find("words") == nullptr) {
    const Part words = change.begin_part("words");
    WordIndex::write(change.folder(words), corpus.documents, corpus.vocabulary, context);
    change.finish_part(words, "{}");
    change.roles()["words"] = words.id;
  }
  const Part part = change.begin_part("index");
  std::vector<IndexSummary> summaries;
  for (std::size_t level = 0; level < model.levels.size(); ++level) {
    summaries.push_back(TopicIndex::write(change.folder(part), model, level, collection, context));
  }
  change.finish_part(part, "{}");
  change.roles()["index"] = part.id;
  return summaries;
}

void model_step(Change& change, const StoredCorpus& corpus, const Model& model, const Collection& collection,
                ModelInfo info, const Context& context) {
  info.version = std::ranges::count(change.state().parts, "model", &Part::kind) + 1;
  if (const Part* parent = change.state().find("model")) {
    info.parent = parse_json<ModelDescription>(parent->description).info.version;
  }
  info.terms = model.dictionary.size();
  info.levels.resize(model.levels.size());
  const std::vector<IndexSummary> indexes = index_step(change, corpus, model, collection, context);
  for (std::size_t level = 0; level < model.levels.size(); ++level)
    summarize(model.levels[level], indexes[level], info.levels[level]);

  const Part part = change.begin_part("model");
  save_model(model, change.folder(part), context);
  change.finish_part(part, exact_json(ModelDescription{change.roles().at("corpus"), model.documents,
                                                       model.dictionary.weighting(), model.levels, info}));
  change.roles()["model"] = part.id;
  carry_marks(change, model);
}

void adopt_step(Change& change, OutsideModel outside, ModelInfo info, const Context& context) {
  const StoredCorpus corpus = StoredCorpus::load(change.state());
  const TrainSettings& settings = info.settings;
  if (settings.own_term || settings.memory || settings.checkpoint_every ||
      exact_json(settings) !=
          exact_json(TrainSettings{.doc_passes = settings.doc_passes, .regularizers = settings.regularizers}) ||
      !std::ranges::all_of(settings.regularizers, &RegularizerSpec::acts_on_theta)) {
    throw UsageError("a loaded model is not trained, so it takes only --modality, --doc-passes and regularisers of Θ");
  }
  outside.doc_passes = settings.doc_passes.value_or(outside.doc_passes);
  Model model = adopt_model(outside, corpus.documents, corpus.vocabulary, corpus.description.analyzer, context);
  for (Level& level : model.levels) level.theta_regularizers = settings.regularizers;
  const Collection collection(corpus.documents, corpus.vocabulary, model.dictionary, context);
  model_step(change, corpus, model, collection, std::move(info), context);
}

}  // namespace topicsmith
