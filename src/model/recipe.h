#pragma once

#include <optional>
#include <vector>

#include "topicsmith/model/collection.h"
#include "topicsmith/model/model.h"
#include "topicsmith/model/phi_column.h"
#include "topicsmith/model/regularizer.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {

/// From this many subject topics on, the default recipe trains on sparse rows.
inline constexpr std::size_t kSparseTopicsFrom = 150;

/// Whether a corpus is so large that samples stand in for it wherever they can.
constexpr bool is_large(std::uint64_t documents) { return documents >= 60'000; }

/// What a level takes over from earlier work.
struct Inheritance {
  PhiColumns columns;                // by topic; an empty one needs a start of its own
  std::vector<bool> frozen;          // by topic: it stays exactly as it is
  PhiColumns avoided;                // other topics, which those starts should not resemble either
  std::size_t known_documents = 0;   // the later ones were appended since, and those starts favour them
  SharedMatrix n_wt;                 // counters of documents that are no longer at hand, which each M-step adds
  std::size_t absent_documents = 0;  // how many those were
};

/// How to train one level, with nothing left unset.
struct LevelPlan {
  std::vector<Topic> topics;  // subjects first
  std::size_t subjects = 0;
  std::vector<RegularizerSpec> regularizers;  // the user's and the model's own
  std::size_t training_regularizers = 0;      // this many of the first are not repeated at inference
  std::vector<SeededTopic> seeded_topics;     // they take the first topics
  StartKind start = StartKind::kRandom;
  std::uint64_t seed = 0;
  std::optional<int> passes;  // none means until the perplexity settles
  int doc_passes = 0;
  float doc_tolerance = 0;     // as in ThetaRules
  bool sparse = false;         // which store of rows the engine uses
  bool takes_samples = false;  // on a large corpus; see SamplePlan
  std::optional<std::uint64_t> memory;
  bool thetaless = false;
  bool alternate = false;
  std::optional<OnlineSettings> online;
  double parent_weight = 0;
  std::optional<Phi> continued;  // training goes on from it as it is, with no start
  std::optional<Inheritance> inherited;
  std::vector<PhiTermMaker> extra_terms;
};

/// From this many topics on, a model of the default size has broader ones above them.
inline constexpr int kTreeFrom = 25;

/// The levels by the corpus's size alone: about a hundred documents or more for each of the finest topics, and five
/// times fewer topics at each level above.
std::vector<int> default_levels(std::uint64_t documents);

/// The weight of a modality that is not the main one and was given none.
Amount default_modality_weight(ModelKind model, std::string_view modality);

/// That of the sentence vectors, where there are any.
inline constexpr Amount kDefaultVectorWeight{0.25, true};

std::size_t online_batch(const OnlineSettings& online, std::uint64_t documents);

/// Online EM needs small blocks to make its batches of. `spare` is what the memory budget leaves for blocks; where that
/// is not known, they get an eighth of it.
BlockLimits block_limits(const TrainSettings& settings, std::uint64_t documents, std::optional<std::size_t> spare = {});

/// What decides a plan, beside the settings and the dictionary.
struct PlanInputs {
  std::uint64_t documents = 0;
  bool has_transactions = false;
  std::span<const Level> earlier;  // the first levels go on from these
};

/// Turns the kind of model into plans, and chooses each level's store of rows.
std::vector<LevelPlan> plan_levels(const TrainSettings& settings, const Dictionary& dictionary,
                                   const PlanInputs& given);

/// The plan of one of those levels, from 0, once its topics have been edited. The user's regularisers that were tied to
/// a topic which is gone are left out, and so are the seed words.
LevelPlan replan_level(const TrainSettings& settings, const Dictionary& dictionary, std::size_t level,
                       std::vector<Topic> topics);

/// Whether a level is trained on sparse rows. One that inherits its topics stays as most of them are.
bool suits_sparse_rows(const LevelPlan& plan, const TrainSettings& settings, const Dictionary& dictionary,
                       const PlanInputs& given);

}  // namespace topicsmith
