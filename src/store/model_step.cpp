#include "topicsmith/store/model_step.h"

#include <algorithm>
#include <utility>

#include "topicsmith/model/document_naming.h"
#include "topicsmith/model/phi_zeros.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/stored_index.h"
#include "topicsmith/store/stored_vectors.h"
#include "topicsmith/store/topic_ids.h"

namespace topicsmith {
namespace {

void summarize(const Level& level, const Dictionary& dictionary, LevelInfo& info) {
  info.topics = info.background = info.dead = 0;
  for (const Topic& topic : level.topics) {
    ++(topic.background ? info.background : info.topics);
    if (topic.dead) ++info.dead;
  }
  std::uint64_t zeros = 0;
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    const std::vector<std::uint64_t> by_topic = count_zeros(level.phi, dictionary.rows(m));
    for (const std::uint64_t count : std::span(by_topic).first(info.topics)) zeros += count;
  }
  info.phi_sparsity = ratio(zeros, level.phi.rows * info.topics);
}

void settle_names(Model& model, const ModelledCorpus& source, const Assignment& assignment, const Context& context) {
  std::vector<TopicDocuments> documents(model.levels.size());
  for (std::size_t level = 0; level < documents.size(); ++level) {
    if (std::ranges::any_of(model.levels[level].topics, &Topic::provisional_name))
      documents[level] = assignment.documents(level);
  }
  name_by_documents(model.levels, source, documents, context);
  source.corpus.release_counts();
}

void store_version(Change& change, const Model& model, ModelInfo info, const Context& context) {
  info.version = std::ssize(change.state().all(kModelPart)) + 1;
  if (change.state().find(kModelPart) != nullptr) info.parent = model_info(change.state()).version;
  info.terms = model.dictionary.terms();
  info.uses_vectors = model.dictionary.weighting().landmarks != nullptr;
  store_model(change, kModelPart, model, std::move(info), "", context);
  carry_marks(change, model);
}

}  // namespace

void model_step(Change& change, const StoredCorpus& corpus, Model model, const Collection& collection, ModelInfo info,
                const Context& context) {
  const auto name = [&](const ModelledCorpus& source, const Assignment& assignment) {
    settle_names(model, source, assignment, context);
  };
  if (!has_word_index(change.state())) update_word_index(change, corpus, context);
  const std::vector<IndexSummary> indexes = write_topic_index(change, corpus, model, collection, name, context);
  info.levels.resize(model.levels.size());
  for (std::size_t level = 0; level < model.levels.size(); ++level) {
    summarize(model.levels[level], model.dictionary, info.levels[level]);
    info.levels[level].empty_documents = indexes[level].empty;
    info.levels[level].theta_sparsity = indexes[level].theta_sparsity;
  }
  store_version(change, model, std::move(info), context);
}

void edit_step(Change& change, const StoredCorpus& corpus, const Model& before, Model model, const LevelEdit& edit,
               ModelInfo info, const Context& context) {
  const auto name = [&](const ModelledCorpus& source, const Assignment& assignment) {
    settle_names(model, source, assignment, context);
  };
  patch_topic_index(change, corpus, before, model, edit, name, context);
  summarize(model.levels[edit.level], model.dictionary, info.levels[edit.level]);
  store_version(change, model, std::move(info), context);
}

void use_step(Change& change, const StoredCorpus& corpus, const Part& part, const Context& context) {
  Model model = load_model_as_stored(change.state(), part);
  if (!is_for_current_documents(change.state(), part)) {
    throw Error("that model was made for documents that have since been replaced");
  }
  require_same_vectors(change.state(), part, model.dictionary);
  ModelInfo info = kModelPart.description(part).info;
  if (kTrialPart.is(part)) keep_topic_ids(change, model, info, context);
  model_step(change, corpus, model,
             Collection(corpus.documents, corpus.vocabulary, model.dictionary, context, {.cached_bytes = 0}),
             std::move(info), context);
}

void adopt_step(Change& change, OutsideModel outside, ModelInfo info, const Context& context) {
  const StoredCorpus corpus = StoredCorpus::load(change.state());
  const TrainSettings& settings = info.settings;
  if (settings.own_term || settings.memory || settings.checkpoint_every ||
      exact_json(settings) !=
          exact_json(TrainSettings{.doc_passes = settings.doc_passes, .regularizers = settings.regularizers}) ||
      !std::ranges::all_of(settings.regularizers, &RegularizerSpec::acts_on_theta)) {
    throw UsageError(
        "a loaded model is not trained, so it takes only ‹modalities›, ‹doc_passes› and regularisers of Θ");
  }
  outside.doc_passes = settings.doc_passes.value_or(outside.doc_passes);
  Model model = adopt_model(outside, corpus.documents, corpus.vocabulary, corpus.description.analyzer, context);
  for (Level& level : model.levels) level.theta_regularizers = settings.regularizers;
  const Collection collection(corpus.documents, corpus.vocabulary, model.dictionary, context);
  model_step(change, corpus, model, collection, std::move(info), context);
}

}  // namespace topicsmith
