#include "topicsmith/lab/bench.h"

#include <set>
#include <utility>

namespace topicsmith {
namespace {

Texts texts_of(const Corpus& corpus, const Material& material) {
  return {corpus, material.vocabulary, material.dictionary.rows_of(material.vocabulary),
          material.dictionary.rows(0).size(), material.analyzer.prose};
}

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

Bench::Bench(const Material& material, std::optional<Division> division, const TrainSettings& settings,
             const Context& context)
    : context_(context.silent()),
      held_out_(division ? std::optional(division->held_out) : std::nullopt),
      set_(division ? division->kept : material.corpus, material.vocabulary,
           division ? material.dictionary.recounted(division->kept, material.vocabulary) : material.dictionary,
           block_limits(settings, division ? division->kept.size() : material.corpus.size()), context_),
      texts_(texts_of(set_.corpus, material)),
      trainer_(set_.collection, material.analyzer, material.cooccurrences, context_) {
  if (held_out_) held_out_texts_.emplace(texts_of(*held_out_, material));
}

Model Bench::train(const TrainSettings& settings, std::span<const Level> earlier, std::vector<TrainedLevel>* trained) {
  settings.validate();
  Model model = blank_;
  std::vector<TrainedLevel> levels =
      trainer_.train(held_out_ ? without_documents(settings, *held_out_) : settings, earlier);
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
