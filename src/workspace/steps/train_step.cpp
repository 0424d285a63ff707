#include "topicsmith/workspace/steps/train_step.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/model/memory_need.h"
#include "topicsmith/profiles/training_defaults.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/model_step.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/topic_ids.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/calls/recording.h"

namespace topicsmith {

namespace {

/// Stands for all that the model depends on. It goes by the files' content, since a build that is run again imports
/// again.
std::uint64_t training_key(const Snapshot& snapshot, const StoredCorpus& corpus, const TrainSettings& settings) {
  CorpusDescription about = corpus.description;
  std::vector<PartId> parts = std::exchange(about.segments, {});
  for (const PartId id : std::exchange(about.vectors, {})) parts.push_back(id);
  for (const PartKind* kind :
       std::to_array<const PartKind*>({&kCorpusPart, &kLexiconPart, &kDictionaryPart, &kCooccurrencesPart})) {
    if (const Part* part = snapshot.find(*kind)) parts.push_back(part->id);
  }
  std::uint64_t key = hash_bytes(exact_json(settings) + exact_json(about), kCheckpointLayout);
  for (const PartId id : parts) {
    for (const StoredFile& file : snapshot.part(id).files) key = hash_bytes(std::to_string(file.checksum), key);
  }
  return key;
}

std::vector<std::string> training_notes(const Corpus& documents, std::span<const TrainedLevel> trained) {
  std::vector<std::string> notes;
  int resumed = 0;
  for (const TrainedLevel& level : trained) resumed += level.resumed;
  if (resumed > 0) notes.push_back(fmt::format("went on from a checkpoint, after pass {}", resumed));
  const std::size_t topics = subject_count(trained.back().level.topics);
  const std::size_t different = documents.originals().size();
  if (topics > different) {
    notes.push_back(fmt::format(
        "{} cannot be told apart in {}{}, so some are twins or empty. Ask for fewer ‹topics›, or import more documents",
        count_of(topics, "topic"), count_of(documents.size(), "document"),
        different < documents.size() ? fmt::format(" that are copies of {}", different) : ""));
  }
  return notes;
}

}  // namespace

std::vector<std::string> train_step(Change& change, TrainSettings settings, const Context& context) {
  const StoredCorpus corpus = StoredCorpus::load(change.state());
  if (settings.topics.empty()) record_default_topics(change.call());
  if (const auto& profiling = corpus.description.profiling; profiling && settings.topics.empty()) {
    settings.topics = {default_client_topics(*profiling, corpus.documents.size())};
  }

  StoredTrainingCorpus training_corpus(change.state(), corpus, settings, context);
  const std::size_t documents = corpus.documents.size();
  // Before any block is read, so that a refusal comes at once.
  const std::vector<LevelPlan> plans =
      plan_levels(settings, training_corpus.dictionary, {documents, !corpus.vocabulary.transaction_types().empty()});
  BlockLimits limits = block_limits(settings, documents, spare_memory(plans, training_corpus.dictionary, documents));
  limits.spill_folder = change.state().root;
  TrainingSet set(std::move(training_corpus.documents), corpus.vocabulary, std::move(training_corpus.dictionary),
                  limits, context);
  Trainer trainer(set.collection, corpus.description.analyzer, std::move(training_corpus.cooccurrences), context);
  std::vector<std::string> notes = trainer.fill_in_topics(settings);
  Checkpoints checkpoints(checkpoint_folder(change.state().root), training_key(change.state(), corpus, settings),
                          std::chrono::seconds(settings.checkpoint_every.value_or(60)));
  // No key can stand for the caller's own regulariser.
  const std::vector<TrainedLevel> trained = trainer.train(settings, {}, settings.own_term ? nullptr : &checkpoints);
  Model model{set.dictionary, corpus.documents.size()};
  for (const TrainedLevel& level : trained) model.levels.push_back(level.level);
  set.collection.drop_weights(context);
  ModelInfo info{.settings = settings,
                 .levels = describe_training(trained),
                 .own_regularizer = static_cast<bool>(settings.own_term)};
  info.distinct = set.corpus.originals().size();
  std::ranges::move(training_notes(set.corpus, trained), std::back_inserter(notes));
  std::ranges::move(keep_topic_ids(change, model, info, context), std::back_inserter(notes));
  model_step(change, corpus, model, set.collection, std::move(info), context);
  return notes;
}

}  // namespace topicsmith
