#include "topicsmith/lab/scoring_trainer.h"

#include <set>
#include <utility>

namespace topicsmith {
namespace {

/// Regularisers that name documents let go of those that are held out.
TrainSettings without_documents(TrainSettings settings, const Corpus& held_out) {
  std::erase_if(settings.regularizers, [&](RegularizerSpec& spec) {
    auto* smooth = std::get_if<SmoothTheta>(&spec.kind);
    if (smooth == nullptr || smooth->documents.empty()) return false;
    std::set<std::string_view> gone;
    for (std::size_t d = 0; d < held_out.size(); ++d) gone.insert(held_out[d].id());
    const bool row_each = smooth->multipliers.size() == smooth->documents.size();
    for (auto row = std::ssize(smooth->documents); row-- > 0;) {
      const auto id = smooth->documents.begin() + row;
      if (!gone.contains(*id)) continue;
      smooth->documents.erase(id);
      if (row_each) smooth->multipliers.erase(smooth->multipliers.begin() + row);
    }
    return smooth->documents.empty();
  });
  return settings;
}

}  // namespace

ScoringTrainer::ScoringTrainer(const TrainingCorpus& training_corpus, std::optional<Division> division,
                               const TrainSettings& settings, const Context& context,
                               const std::optional<BlockLimits>& limits)
    : context_(context.silent()),
      held_out_(division ? std::optional(division->held_out) : std::nullopt),
      set_(division ? division->kept : training_corpus.corpus, training_corpus.vocabulary,
           division ? training_corpus.dictionary.recounted(division->kept, training_corpus.vocabulary)
                    : training_corpus.dictionary,
           limits.value_or(block_limits(settings, division ? division->kept.size() : training_corpus.corpus.size())),
           context_),
      texts_(judged_, training_corpus.vocabulary, training_corpus.dictionary, training_corpus.analyzer.prose),
      trainer_(set_.collection, training_corpus.analyzer, training_corpus.cooccurrences, context_) {
  if (held_out_)
    held_out_texts_.emplace(*held_out_, training_corpus.vocabulary, training_corpus.dictionary,
                            training_corpus.analyzer.prose);
}

Model ScoringTrainer::train(const TrainSettings& settings, std::span<const Level> earlier,
                            std::vector<TrainedLevel>* trained) {
  settings.validate();
  Model model = blank_;
  std::vector<TrainedLevel> levels =
      trainer_.train(held_out_ ? without_documents(settings, *held_out_) : settings, earlier);
  for (const TrainedLevel& level : levels) model.levels.push_back(level.level);
  if (trained != nullptr) *trained = std::move(levels);
  return model;
}

Evidence ScoringTrainer::evidence(const Model& model, const Level& level) const {
  return {.model = model,
          .level = level,
          .collection = set_.collection,
          .texts = texts_,
          .held_out = held_out_texts_ ? &*held_out_texts_ : nullptr};
}

}  // namespace topicsmith
