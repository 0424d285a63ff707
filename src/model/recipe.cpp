#include "topicsmith/model/recipe.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr int kSparsityRamp = 8;  // passes over which a target is reached, so that topics form before they are cut

RegularizerSpec absolute(RegularizerKind kind, double tau) {
  RegularizerSpec spec = RegularizerSpec::of(std::move(kind), tau, {"all"});
  spec.absolute = true;
  return spec;
}

bool makes_zeros_in_phi(const RegularizerSpec& spec) {
  return std::holds_alternative<SpecifiedSparsity>(spec.kind) ||
         (std::holds_alternative<SmoothPhi>(spec.kind) && spec.tau < 0);
}

/// A little smoothing keeps every word possible in every topic, unless the user wants zeros there.
void add_automatic(const TrainSettings& settings, const Dictionary& dictionary, LevelPlan& plan) {
  for (const std::string& modality : dictionary.tokens().modalities()) {
    RegularizerSpec smoothing = RegularizerSpec::of(SmoothPhi{}, 0.01);
    smoothing.modalities = {modality};
    for (const Topic& topic : plan.topics) {
      const auto sparsifies = [&](const RegularizerSpec& spec) {
        return makes_zeros_in_phi(spec) && spec.covers(topic) &&
               (spec.modalities.empty() || std::ranges::count(spec.modalities, modality) > 0);
      };
      if (std::ranges::none_of(settings.regularizers, sparsifies)) smoothing.topics.push_back(topic.id);
    }
    if (smoothing.topics.size() == plan.topics.size()) smoothing.topics = {"all"};
    if (!smoothing.topics.empty()) plan.regularizers.push_back(std::move(smoothing));
  }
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

void add_model_regularizers(const TrainSettings& settings, const Dictionary& dictionary, LevelPlan& plan) {
  if (settings.model == ModelKind::kAuto) add_automatic(settings, dictionary, plan);
  if (settings.model == ModelKind::kArtm && settings.regularizers.empty()) add_usual_artm(plan);
  if (settings.model == ModelKind::kLda) {
    plan.regularizers = {absolute(SmoothTheta{}, settings.alpha.value_or(0.01)),
                         absolute(SmoothPhi{}, settings.beta.value_or(0.01))};
  }
  if (plan.subjects == plan.topics.size()) return;
  // A topic is background because every document is made to use it, unless the user sees to that.
  const auto shapes_background = [&](const RegularizerSpec& spec) {
    return spec.acts_on_theta() && spec.covers(plan.topics.back());
  };
  if (plan.thetaless) {
    plan.regularizers.push_back(RegularizerSpec::of(SmoothPhi{.by_frequency = true}, 0.1, {"background"}));
  } else if (std::ranges::none_of(settings.regularizers, shapes_background)) {
    plan.regularizers.push_back(RegularizerSpec::of(SmoothTheta{.by_length = true}, 1.0 / 6, {"background"}));
  }
}

void add_user_regularizer(RegularizerSpec spec, std::vector<LevelPlan>& plans) {
  const bool is_link = std::holds_alternative<HierarchySparsing>(spec.kind);
  const auto* decorrelation = std::get_if<Decorrelation>(&spec.kind);
  if (decorrelation != nullptr && spec.topics.empty()) {
    for (const Edge& pair : decorrelation->pairs) spec.topics.push_back(pair.from);
  }
  if (spec.sparsity && spec.ramp == 1)
    spec.ramp = std::clamp(plans[0].passes.value_or(100'000) - spec.from, 1, kSparsityRamp);

  std::vector<Topic> reached;
  for (std::size_t level = is_link ? 1 : 0; level < plans.size(); ++level) {
    if (spec.level && std::cmp_not_equal(*spec.level, level + 1)) continue;
    LevelPlan& plan = plans[level];
    if (std::ranges::none_of(plan.topics, [&](const Topic& topic) { return spec.covers(topic); })) continue;
    reached.insert(reached.end(), plan.topics.begin(), plan.topics.end());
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
  if (level < 1 || std::cmp_greater(level, plans.size()))
    throw UsageError("a seeded topic names a level that is not there");
  LevelPlan& plan = plans[level - 1];
  plan.seeded_topics.push_back(topic);
  if (plan.seeded_topics.size() > plan.subjects) throw UsageError("there are more seeded topics than --topics");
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
  while (levels.front() >= 25) levels.insert(levels.begin(), levels.front() / 5);
  return levels;
}

Amount default_modality_weight(ModelKind model, std::string_view modality) {
  return model == ModelKind::kAuto && modality != kPhraseModality ? Amount{0.1, true} : Amount{1};
}

std::size_t online_batch(const OnlineSettings& online, std::uint64_t documents) {
  return online.batch ? static_cast<std::size_t>(*online.batch) : std::max<std::size_t>(1000, documents / 64);
}

BlockLimits block_limits(const TrainSettings& settings, std::uint64_t documents) {
  BlockLimits limits;
  if (settings.online)
    limits.documents = std::clamp<std::size_t>(online_batch(*settings.online, documents) / 8, 1, limits.documents);
  return limits;
}

std::vector<LevelPlan> plan_levels(const TrainSettings& settings, const Dictionary& dictionary,
                                   std::uint64_t documents) {
  const bool automatic = settings.model == ModelKind::kAuto;
  std::vector<int> levels = settings.topics.empty() ? default_levels(documents) : settings.topics;
  if (settings.topics.empty() && !automatic) levels = {levels.back()};
  if (settings.parent_weight && levels.size() == 1)
    throw UsageError("parent_weight needs several levels, such as --topics 10,50");
  const bool usual_artm = settings.model == ModelKind::kArtm && settings.regularizers.empty();
  const int backgrounds = settings.background.value_or(automatic || usual_artm ? 1 : 0);

  std::vector<LevelPlan> plans;
  int last_subject = 0;
  int last_background = 0;
  for (const int subjects : levels) {
    LevelPlan plan{.subjects = static_cast<std::size_t>(subjects),
                   .start = settings.start.value_or(automatic ? StartKind::kSpectral : StartKind::kRandom),
                   .seed = settings.seed + (plans.size() << 56),
                   .passes = settings.passes,
                   .doc_passes = settings.model == ModelKind::kThetaless ? 1 : settings.doc_passes.value_or(10),
                   .thetaless = settings.model == ModelKind::kThetaless,
                   .alternate = settings.alternate,
                   .online = settings.online,
                   .parent_weight = settings.parent_weight.value_or(1)};
    for (int i = 0; i < subjects; ++i) plan.topics.push_back({.id = fmt::format("t{}", ++last_subject)});
    for (int i = 0; i < backgrounds; ++i)
      plan.topics.push_back({.id = fmt::format("bg{}", ++last_background), .background = true});
    add_model_regularizers(settings, dictionary, plan);
    const auto is_link = [](const RegularizerSpec& spec) {
      return std::holds_alternative<HierarchySparsing>(spec.kind);
    };
    if (automatic && !plans.empty() && std::ranges::none_of(settings.regularizers, is_link)) {
      plan.regularizers.push_back(RegularizerSpec::of(HierarchySparsing{}, 0.5));
    }
    plans.push_back(std::move(plan));
  }
  for (const RegularizerSpec& spec : settings.regularizers) add_user_regularizer(spec, plans);
  for (const SeededTopic& topic : settings.seeded_topics) add_seeded_topic(topic, plans);
  return plans;
}

}  // namespace topicsmith
