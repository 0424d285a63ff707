#include "topicsmith/model/trainer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/model/regularization.h"
#include "topicsmith/model/starts/random_start.h"

namespace topicsmith {
namespace {

std::vector<Topic> new_topics(int subjects, int backgrounds) {
  std::vector<Topic> topics;
  for (int i = 1; i <= subjects; ++i) topics.push_back({.id = "t" + std::to_string(i)});
  for (int i = 1; i <= backgrounds; ++i) topics.push_back({.id = "bg" + std::to_string(i), .background = true});
  return topics;
}

void describe_topics(Level& level, const Dictionary& dictionary, std::span<const double> n_t) {
  const auto tops = top_tokens(level.phi, dictionary.rows(0), 3);
  const auto any = top_tokens(level.phi, {0, dictionary.size()}, 1);
  for (std::size_t t = 0; t < level.topics.size(); ++t) {
    std::vector<std::string> words;
    for (const WeightedToken& token : tops[t]) words.push_back(dictionary.tokens()[token.row].form);
    level.topics[t].name = join(words);
    level.topics[t].dead = any[t].empty();
    level.topics[t].mass = any[t].empty() ? 0 : n_t[t];
  }
  if (std::ranges::all_of(level.topics, &Topic::dead)) throw UsageError("the regularisers emptied every topic");
}

}  // namespace

TrainedLevel train_level(const Collection& collection, const Dictionary& dictionary, const TrainSettings& settings,
                         const Context& context) {
  const bool automatic = settings.model == ModelKind::kAuto;
  const int subjects = settings.topics.empty() ? 20 : settings.topics.front();
  const int backgrounds = settings.background.value_or(automatic ? 1 : 0);
  std::vector<RegularizerSpec> specs = settings.regularizers;
  if (backgrounds > 0) specs.push_back({SmoothTheta{}, 0.2, false, {"background"}});
  if (automatic) specs.push_back({SmoothPhi{}, 0.002, false, {"all"}});

  TrainedLevel trained{{.topics = new_topics(subjects, backgrounds), .doc_passes = settings.doc_passes.value_or(10)}};
  Level& level = trained.level;
  const Regularization regularization(specs, dictionary, level.topics, collection.size());
  const ThetaRules rules{uniform_theta(level.topics), level.doc_passes, regularization.theta_hook()};
  Counters counters(dictionary.size(), level.topics.size());
  Matrix<float> phi(dictionary.size(), level.topics.size());
  Matrix<float> next(dictionary.size(), level.topics.size());
  random_start(dictionary, settings.seed, counters.n_wt, context);
  m_step(counters.n_wt, dictionary, {}, phi, context);

  const int passes = settings.passes.value_or(50);
  for (int pass = 0; pass < passes; ++pass) {
    counters.clear(context);
    collection.for_each_block(context, [&](const Block& block) {
      context.report("Training", (pass + ratio(block.first_document, collection.size())) / passes);
      e_step(block, phi, rules, counters, context);
    });
    trained.perplexities.push_back(counters.perplexity());
    m_step(counters.n_wt, dictionary, regularization.phi_terms(phi, counters.n_wt, context), next, context);
    std::swap(phi, next);
  }
  level.phi = share(std::move(phi));
  std::ranges::remove_copy_if(specs, std::back_inserter(level.theta_regularizers), &RegularizerSpec::acts_on_phi);
  describe_topics(level, dictionary, column_sums(counters.n_wt, {0, dictionary.size()}, context));
  return trained;
}

}  // namespace topicsmith
