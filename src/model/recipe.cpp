#include "topicsmith/model/recipe.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "topicsmith/base/memory.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

constexpr std::size_t kEarlyStopFrom = 64;  // subject topics
constexpr float kDocumentTolerance = 0.02F;
constexpr int kSparsityRamp = 8;  // passes over which a target is reached, so that topics form before they are cut

RegularizerSpec absolute(RegularizerKind kind, double tau) {
  RegularizerSpec spec = RegularizerSpec::of(std::move(kind), tau, {"all"});
  spec.absolute = true;
  return spec;
}

template <class Kind>
bool is(const RegularizerSpec& spec) {
  return std::holds_alternative<Kind>(spec.kind);
}

bool makes_zeros_in_phi(const RegularizerSpec& spec) {
  return is<SpecifiedSparsity>(spec) || (is<SmoothPhi>(spec) && spec.tau < 0);
}

/// A little smoothing keeps every word possible in every topic, unless the user wants zeros there.
void add_smoothing(const std::string& modality, LevelPlan& plan) {
  RegularizerSpec smoothing = RegularizerSpec::of(SmoothPhi{}, 0.01);
  smoothing.modalities = {modality};
  for (const Topic& topic : plan.topics) {
    const auto sparsifies = [&](const RegularizerSpec& spec) {
      return makes_zeros_in_phi(spec) && spec.covers(topic) &&
             (spec.modalities.empty() || std::ranges::count(spec.modalities, modality) > 0);
    };
    if (std::ranges::none_of(plan.regularizers, sparsifies)) smoothing.topics.push_back(topic.id);
  }
  if (smoothing.topics.size() == plan.topics.size()) smoothing.topics = {"all"};
  if (!smoothing.topics.empty()) plan.regularizers.push_back(std::move(smoothing));
}

/// The usual ARTM stages: decorrelation from the start, then sparsing once the topics have formed.
void add_usual_artm(LevelPlan& plan) {
  plan.regularizers.push_back(RegularizerSpec::of(Decorrelation{}, 0.01));
  for (RegularizerSpec sparsing :
       {RegularizerSpec::of(SmoothPhi{}, -0.02), RegularizerSpec::of(SmoothTheta{}, -0.05)}) {
    sparsing.from = 1 + plan.passes.value_or(30) / 2;
    plan.regularizers.push_back(std::move(sparsing));
  }
}

/// A topic is background because it stays near the corpus's frequencies and every document uses it. A user who
/// smooths the background topics alone takes over that half.
void add_background(const Dictionary& dictionary, LevelPlan& plan) {
  const auto smooths_background = [&](const RegularizerSpec& spec) {
    return spec.tau > 0 && spec.covers(plan.topics.back()) && !spec.covers(plan.topics.front());
  };
  const auto shapes_phi = [&](const RegularizerSpec& spec) { return is<SmoothPhi>(spec) && smooths_background(spec); };
  const auto shapes_theta = [&](const RegularizerSpec& spec) {
    return is<BackgroundShare>(spec) || (is<SmoothTheta>(spec) && smooths_background(spec));
  };
  if (std::ranges::none_of(plan.regularizers, shapes_phi)) {
    for (const std::string& modality : dictionary.tokens().modalities()) {
      plan.regularizers.push_back(RegularizerSpec::of(SmoothPhi{.by_frequency = true}, 0.1, {"background"}));
      plan.regularizers.back().modalities = {modality};
    }
  }
  if (!plan.thetaless && std::ranges::none_of(plan.regularizers, shapes_theta)) {
    plan.regularizers.push_back(RegularizerSpec::of(BackgroundShare{}, 0.7));
  }
}

/// Landmarks add to a text's weighted length, but make it no more of a mixture.
OneTopic one_topic_for(const Dictionary& dictionary) {
  OneTopic regularizer;
  if (dictionary.weighting().landmarks) {
    const double all = dictionary.total_mass();
    regularizer.length *= all / (all - dictionary.mass(dictionary.shown_modalities()));
  }
  return regularizer;
}

/// The plan already holds the user's regularisers for this level, which the model's own make way for.
void add_model_regularizers(const TrainSettings& settings, const Dictionary& dictionary, bool has_parents,
                            LevelPlan& plan) {
  if (settings.model == ModelKind::kArtm && settings.regularizers.empty()) add_usual_artm(plan);
  if (plan.subjects < plan.topics.size()) add_background(dictionary, plan);
  if (settings.model == ModelKind::kLda) {
    plan.regularizers.push_back(absolute(SmoothTheta{}, settings.alpha.value_or(0.01)));
    plan.regularizers.push_back(absolute(SmoothPhi{}, settings.beta.value_or(0.01)));
  }
  if (settings.model == ModelKind::kAuto) {
    for (const std::string& modality : dictionary.tokens().modalities()) add_smoothing(modality, plan);
    const auto shapes_subjects = [&](const RegularizerSpec& spec) {
      return !spec.acts_on_phi() && !is<BackgroundShare>(spec) && !is<HierarchySparsing>(spec) &&
             std::ranges::any_of(std::span(plan.topics).first(plan.subjects),
                                 [&](const Topic& topic) { return spec.covers(topic); });
    };
    if (std::ranges::none_of(plan.regularizers, shapes_subjects))
      plan.regularizers.push_back(RegularizerSpec::of(one_topic_for(dictionary), 1));
    if (has_parents && std::ranges::none_of(plan.regularizers, is<HierarchySparsing>)) {
      plan.regularizers.push_back(RegularizerSpec::of(HierarchySparsing{}, 0.5));
    }
  }
  // It reads what the others have left.
  std::ranges::stable_partition(plan.regularizers, std::not_fn(is<BackgroundShare>));
  // Without smoothing, a word that a sample lacks would stay at 0 for good.
  plan.takes_samples = settings.model == ModelKind::kAuto && !settings.dense && !settings.online &&
                       !settings.own_term && std::ranges::none_of(plan.regularizers, makes_zeros_in_phi) &&
                       std::ranges::none_of(plan.regularizers, &RegularizerSpec::needs_every_document);
}

void check_target(const RegularizerSpec& spec, const LevelPlan& plan) {
  if (!spec.sparsity) return;
  require_parameter(spec.from - 1 + spec.ramp.value_or(1) <= plan.passes.value_or(100'000), spec.name(),
                    "would not reach its sparsity by the last pass");
  const auto covered = std::ranges::count_if(plan.topics, [&](const Topic& topic) { return spec.covers(topic); });
  if (spec.acts_on_theta() && std::cmp_greater_equal(covered, plan.subjects) &&
      *spec.sparsity > 1 - ratio(1, covered) + 1e-9) {
    throw UsageError(fmt::format(
        "a document keeps one topic, so with {} topics Θ can have at most {:.0f}% zeros. Ask for fewer, or name "
        "another level with level=N",
        covered, std::floor(100 - ratio(100, covered))));
  }
}

LevelPlan bare_plan(const TrainSettings& settings, std::size_t level, std::size_t subjects) {
  return {
      .subjects = subjects,
      .start = settings.start.value_or(settings.model == ModelKind::kAuto ? StartKind::kSpectral : StartKind::kRandom),
      .seed = settings.seed + (level << 56),
      .passes = settings.passes,
      .doc_passes = settings.model == ModelKind::kThetaless ? 1 : settings.doc_passes.value_or(10),
      .memory = settings.memory,
      .thetaless = settings.model == ModelKind::kThetaless,
      .alternate = settings.alternate,
      .online = settings.online,
      .parent_weight = settings.parent_weight.value_or(1),
      .extra_terms = std::vector<PhiTermMaker>(settings.own_term ? 1 : 0, settings.own_term)};
}

/// Fills in what the user left unset.
RegularizerSpec completed(RegularizerSpec spec, std::optional<int> passes) {
  const auto* decorrelation = std::get_if<Decorrelation>(&spec.kind);
  if (decorrelation != nullptr && spec.topics.empty()) {
    for (const Edge& pair : decorrelation->pairs) spec.topics.push_back(pair.from);
  }
  if (spec.sparsity && !spec.ramp) spec.ramp = std::clamp(passes.value_or(100'000) - spec.from, 1, kSparsityRamp);
  return spec;
}

void add_user_regularizer(const RegularizerSpec& spec, std::vector<LevelPlan>& plans) {
  const bool is_link = is<HierarchySparsing>(spec);
  std::vector<Topic> reached;
  for (std::size_t level = is_link ? 1 : 0; level < plans.size(); ++level) {
    if (spec.level && std::cmp_not_equal(*spec.level, level + 1)) continue;
    LevelPlan& plan = plans[level];
    if (std::ranges::none_of(plan.topics, [&](const Topic& topic) { return spec.covers(topic); })) continue;
    reached.insert(reached.end(), plan.topics.begin(), plan.topics.end());
    check_target(spec, plan);
    plan.regularizers.push_back(spec);
  }
  for (const std::string& name : spec.topics) {
    if (std::ranges::none_of(reached, [&](const Topic& topic) { return names_topic(name, topic); })) {
      throw UsageError(fmt::format("{} names the topic {}, which is not there. The subject topics are t1 to {}",
                                   spec.name(), quote(name), plans.back().topics[plans.back().subjects - 1].id));
    }
  }
  require_parameter(
      !reached.empty(), spec.name(),
      is_link ? "acts on the levels below the first, and there is none such" : "names a level that is not there");
}

void add_seeded_topic(const SeededTopic& topic, std::vector<LevelPlan>& plans) {
  const int level = topic.level.value_or(static_cast<int>(plans.size()));
  if (level < 1 || std::cmp_greater(level, plans.size())) {
    throw UsageError("a seeded topic names a level that is not there");
  }
  LevelPlan& plan = plans[level - 1];
  plan.seeded_topics.push_back(topic);
  if (plan.seeded_topics.size() > plan.subjects) throw UsageError("there are more seeded topics than ‹topics›");
}

}  // namespace

std::vector<int> default_levels(std::uint64_t documents) {
  constexpr std::array kRound{2, 3, 5, 8, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000};
  const double root = std::sqrt(static_cast<double>(documents));
  const double wanted = std::clamp(root * root / 100, root / 2, root);
  std::vector<int> levels{kRound.front()};
  for (const int count : kRound) {
    if (count <= wanted) levels = {count};
  }
  while (levels.front() >= kTreeFrom) levels.insert(levels.begin(), levels.front() / 5);
  return levels;
}

Amount default_modality_weight(ModelKind model, std::string_view modality) {
  return model == ModelKind::kAuto && modality != kPhraseModality ? Amount{0.1, true} : Amount{1};
}

std::size_t online_batch(const OnlineSettings& online, std::uint64_t documents) {
  return online.batch ? static_cast<std::size_t>(*online.batch) : std::max<std::size_t>(1000, documents / 64);
}

BlockLimits block_limits(const TrainSettings& settings, std::uint64_t documents, std::optional<std::size_t> spare) {
  BlockLimits limits;
  limits.cached_bytes =
      std::min<std::size_t>(limits.cached_bytes, spare.value_or(settings.memory.value_or(machine_memory()) / 8));
  if (settings.online) {
    limits.documents = std::clamp<std::size_t>(online_batch(*settings.online, documents) / 8, 1, limits.documents);
  }
  return limits;
}

std::vector<LevelPlan> plan_levels(const TrainSettings& settings, const Dictionary& dictionary,
                                   const PlanInputs& given) {
  const bool automatic = settings.model == ModelKind::kAuto;
  std::vector<int> levels = settings.topics.empty() ? default_levels(given.documents) : settings.topics;
  if (settings.topics.empty() && !automatic) levels = {levels.back()};
  if (settings.parent_weight && levels.size() == 1) {
    throw UsageError("‹parent_weight› needs several levels, such as ‹topics=10,50›");
  }
  const bool usual_artm = settings.model == ModelKind::kArtm && settings.regularizers.empty();
  const int backgrounds = settings.background.value_or(automatic || usual_artm ? 1 : 0);

  std::vector<LevelPlan> plans;
  int last_subject = 0;
  int last_background = 0;
  for (const int subjects : levels) {
    LevelPlan plan = bare_plan(settings, plans.size(), static_cast<std::size_t>(subjects));
    for (int i = 0; i < subjects; ++i) plan.topics.push_back({.id = fmt::format("t{}", ++last_subject)});
    for (int i = 0; i < backgrounds; ++i) {
      plan.topics.push_back({.id = fmt::format("bg{}", ++last_background), .background = true});
    }
    plans.push_back(std::move(plan));
  }
  for (const RegularizerSpec& spec : settings.regularizers)
    add_user_regularizer(completed(spec, settings.passes), plans);
  for (LevelPlan& plan : plans) add_model_regularizers(settings, dictionary, &plan != plans.data(), plan);
  for (const SeededTopic& topic : settings.seeded_topics) add_seeded_topic(topic, plans);
  for (std::size_t level = 0; level < plans.size(); ++level) {
    LevelPlan& plan = plans[level];
    if (level < given.earlier.size()) plan.continued = given.earlier[level].phi;
    plan.sparse = !plan.continued && suits_sparse_rows(plan, settings, dictionary, given);
    // With fewer topics, the inner passes are too small a part of the work to gain by it.
    const bool may_stop_early = settings.model == ModelKind::kAuto && !settings.doc_passes && !settings.dense;
    if (may_stop_early && plan.subjects >= kEarlyStopFrom) plan.doc_tolerance = kDocumentTolerance;
  }
  return plans;
}

bool suits_sparse_rows(const LevelPlan& plan, const TrainSettings& settings, const Dictionary& dictionary,
                       const PlanInputs& given) {
  // Several background topics would start alike, and stay so.
  if (settings.model != ModelKind::kAuto || settings.dense || settings.own_term || settings.online ||
      plan.start != StartKind::kSpectral || given.has_transactions || plan.topics.size() > plan.subjects + 1 ||
      !std::ranges::all_of(plan.regularizers, &RegularizerSpec::works_on_sparse_rows)) {
    return false;
  }
  if (plan.inherited) {
    const PhiColumns& columns = plan.inherited->columns;
    const auto in_full = [](const PhiColumn& column) { return !column.empty() && !column.is_sparse(); };
    if (2 * std::ranges::count_if(columns, in_full) > std::ssize(columns)) return false;
    // A few merges must not take a sparse level back below the limit.
    if (2 * std::ranges::count_if(columns, &PhiColumn::is_sparse) > std::ssize(columns))
      return 2 * plan.subjects >= kSparseTopicsFrom;
  }
  // Each topic starts from some documents of the sample.
  return plan.subjects >= kSparseTopicsFrom &&
         std::min<std::uint64_t>(given.documents, sample_size(dictionary, given.documents)) >= 2 * plan.subjects;
}

LevelPlan replan_level(const TrainSettings& settings, const Dictionary& dictionary, std::size_t level,
                       std::vector<Topic> topics) {
  LevelPlan plan = bare_plan(settings, level, subject_count(topics));
  plan.topics = std::move(topics);
  for (const RegularizerSpec& given : settings.regularizers) {
    const RegularizerSpec spec = completed(given, settings.passes);
    if (spec.suits(plan.topics) && std::cmp_equal(spec.level.value_or(level + 1), level + 1))
      plan.regularizers.push_back(spec);
  }
  add_model_regularizers(settings, dictionary, level > 0, plan);
  return plan;
}

}  // namespace topicsmith
