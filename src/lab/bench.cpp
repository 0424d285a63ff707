#include "topicsmith/lab/bench.h"

#include <utility>

namespace topicsmith {
namespace {

Texts texts_of(const Corpus& corpus, const Material& material) {
  return {corpus, material.vocabulary, material.dictionary.rows_of(material.vocabulary),
          material.dictionary.rows(0).size(), material.analyzer.prose};
}

}  // namespace

Bench::Bench(const Material& material, std::optional<Division> division, const TrainSettings& settings,
             const Context& context)
    : context_(context.silent()),
      held_out_(division ? std::optional(division->held_out) : std::nullopt),
      set_(division ? division->kept : material.corpus, material.vocabulary,
           division ? material.dictionary.recounted(division->kept, material.vocabulary) : material.dictionary,
           settings, context_),
      texts_(texts_of(set_.corpus, material)),
      trainer_(set_.collection, material.analyzer, material.cooccurrences, context_) {
  if (held_out_) held_out_texts_.emplace(texts_of(*held_out_, material));
}

Model Bench::train(const TrainSettings& settings, std::span<const Level> earlier, std::vector<TrainedLevel>* trained) {
  settings.validate();
  Model model{set_.dictionary, set_.corpus.size()};
  std::vector<TrainedLevel> levels = trainer_.train(settings, earlier);
  for (const TrainedLevel& level : levels) model.levels.push_back(level.level);
  if (trained != nullptr) *trained = std::move(levels);
  return model;
}

Evidence Bench::evidence(const Model& model, const Level& level) const {
  return {.model = model,
          .level = level,
          .collection = set_.collection,
          .texts = texts_,
          .held_out = held_out_texts_ ? &*held_out_texts_ : nullptr};
}

}  // namespace topicsmith
