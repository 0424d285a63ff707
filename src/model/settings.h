#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/choices.h"
#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/model/regularizer_spec.h"

namespace topicsmith {

inline constexpr int kMaxTopics = 10'000;

enum class ModelKind : std::uint8_t { kAuto, kPlsa, kLda, kArtm, kThetaless };
enum class StartKind : std::uint8_t { kSpectral, kRandom, kAnchor, kContext };

constexpr Choices choices_of(ModelKind /*any*/) { return {"model", "auto plsa lda artm tless"}; }
constexpr Choices choices_of(StartKind /*any*/) { return {"start", "spectral random anchor cdc"}; }

/// A topic that the user names by a few words.
struct SeededTopic {
  std::string name;  // by default from its words, as for any topic
  std::vector<std::string> words;
  std::optional<int> level;  // from 1; by default the finest

  /// "space: orbit, launch, nasa", or the words alone.
  static SeededTopic parse(std::string_view text);
};

/// After each batch, n_wt ← (1 − ρ) n_wt + ρ (the batch's counters, scaled to the corpus), with ρ = (τ0 + update)^−κ.
struct OnlineSettings {
  std::optional<int> batch;  // documents; by default a 64th of the corpus, and at least 1,000
  double tau0 = 1;
  double kappa = 0.7;
};

/// What is unset follows from the kind of model and the corpus.
struct TrainSettings {
  std::vector<int> topics;  // subject topics of each level, coarsest first
  ModelKind model = ModelKind::kAuto;
  std::optional<int> background;  // topics at each level
  std::optional<int> passes;      // otherwise until the perplexity settles
  std::optional<int> doc_passes;
  std::vector<ModalityChoice> modalities;
  std::vector<RegularizerSpec> regularizers;
  std::uint64_t seed = 1;
  std::optional<StartKind> start;
  std::optional<OnlineSettings> online;
  std::vector<SeededTopic> seeded_topics;
  std::map<std::string, double> transaction_weights;
  std::optional<bool> damp_counts;
  std::optional<bool> keep_repeats;
  std::optional<double> parent_weight;  // ω of the parents' pseudo-documents
  std::optional<double> alpha;          // lda: added to each n_td
  std::optional<double> beta;           // lda: added to each n_wt
  bool alternate = false;               // tless: a plain EM step before each thetaless one, as TopicNet takes

  bool dense = false;  // every topic of every document, and all of Φ, however many topics there are

  PhiTermMaker own_term;  // the caller's regulariser, which is not stored

  // Nor are these, since the result does not depend on them.
  std::optional<std::uint64_t> memory;  // bytes; by default most of the machine's
  std::optional<int> checkpoint_every;  // seconds; by default 60

  [[nodiscard]] bool damps_counts() const { return damp_counts.value_or(model == ModelKind::kAuto); }
  [[nodiscard]] bool keeps_repeats() const { return keep_repeats.value_or(model != ModelKind::kAuto); }

  /// Throws a UsageError for what is wrong whatever the corpus.
  void validate() const;
};

}  // namespace topicsmith
