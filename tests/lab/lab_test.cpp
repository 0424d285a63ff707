#include <cmath>

#include "support/corpora.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/lab/experiment.h"
#include "topicsmith/lab/expression.h"
#include "topicsmith/lab/selection.h"
#include "topicsmith/lab/topic_count.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/store/training_corpus.h"

namespace topicsmith::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<int> kGrid{5, 10, 15, 20, 25};

TEST(Curves, AreClassifiedAsInTheWorkedExamples) {
  const auto kind = [](const Curve& curve) { return classify_curve(kGrid, curve, Direction::kLower).kind; };
  EXPECT_EQ(kind({10, 4, 0, 5, 9}), "peak");
  EXPECT_EQ(kind({10, 0.5, 0, 5, 9}), "interval");
  EXPECT_EQ(kind({10, 0, 6, 0.3, 9}), "jumping");
  EXPECT_EQ(kind({10, 6, 3, 0.5, 0}), "outside");
  EXPECT_EQ(kind({0, 0.2, 0.5, 6, 10}), "outside");
  EXPECT_EQ(kind({0, 9, 0.1, 6, 10}), "jumping-outside");
  EXPECT_EQ(kind({1, 1, 1, 1, 1}), "uninformative");
  EXPECT_EQ(kind({{}, {}, 1, 0, 1}), "uninformative");
  EXPECT_THAT(classify_curve(kGrid, {0, 9.5, 10, 5, 1}, Direction::kHigher).band, ElementsAre(10, 15));
  EXPECT_EQ(judge_criterion("", Direction::kLower, kGrid, {{3, 0, 4, 2, 3}, {1, 3, 0, 4, 3}}).shape.kind,
            "uninformative");
}

TEST(Recommendation, FollowsASharpBendOrTwoCriteriaAndElseNothing) {
  const auto range = [](const Curve& perplexity, const Curve& aic, const Curve& bic) {
    return recommend(kGrid, std::vector{judge_criterion("holdout_perplexity", Direction::kLower, kGrid, {perplexity}),
                                        judge_criterion("aic", Direction::kLower, kGrid, {aic}),
                                        judge_criterion("bic", Direction::kLower, kGrid, {bic})})
        .range;
  };
  const Curve smooth{900, 800, 750, 720, 700};
  const Curve dip{9, 5, 4, 0, 9};
  EXPECT_EQ(range({900, 700, 600, 601, 602}, dip, dip), (std::array{10, 20}));
  EXPECT_EQ(range(smooth, dip, dip), (std::array{15, 25}));
  EXPECT_FALSE(range(smooth, dip, {9, 0, 4, 5, 9}));
  EXPECT_FALSE(range({900, 901, 902, 903, 904}, dip, dip));
}

TEST(Renormalization, MergesByItsRule) {
  Matrix<float> topics(3, 4);
  std::ranges::copy(std::array{0.5F, 0.5F, 0.F, 0.F}, topics[0].begin());
  std::ranges::copy(std::array{0.F, 0.F, 0.F, 1.F}, topics[1].begin());
  std::ranges::copy(std::array{0.6F, 0.4F, 0.F, 0.F}, topics[2].begin());
  for (const MergeRule rule : {MergeRule::kKullbackLeibler, MergeRule::kEntropy}) {
    const Curve curve = renormalize(topics, {1, 1, 1}, rule, 1, {});
    EXPECT_NEAR(curve.at(0).value(), -2 * std::log(3 / 8.0), 1e-6);
    EXPECT_NEAR(curve.at(1).value(), -1.5 * std::log(5 / 12.0), 1e-6);
  }
}

class ScorerTest : public WorkspaceTest {
 protected:
  StoredCorpus corpus_ = imported(input("a.vw", planted_corpus(150, 4)));
  StoredTrainingCorpus training_corpus_{Snapshot::read(root_), corpus_, {.model = ModelKind::kPlsa}, {}};
  ScoringTrainer scoring_trainer_{training_corpus_.training_corpus(), Division::of(corpus_.documents, 0.2, 1), {}, {}};
  Model model_ = scoring_trainer_.train({.topics = {5}, .model = ModelKind::kPlsa, .passes = 3});
  Context context_;
};

TEST_F(ScorerTest, NoMeasureDependsOnTheOrderOfTopics) {
  const Level& level = model_.levels[0];
  Matrix<float> phi(level.phi.dense());
  for (std::size_t w = 0; w < phi.rows(); ++w) std::ranges::reverse(phi[w]);
  const Level reversed{{level.topics.rbegin(), level.topics.rend()}, share(std::move(phi))};
  const std::vector<TopWordLists> runs{
      subject_words(scoring_trainer_.train({.topics = {4}}).levels[0], model_.dictionary.rows(0), 20)};
  const auto scorer_of = [&](const Level& own) {
    Evidence evidence = scoring_trainer_.evidence(model_, own);
    evidence.label_of = [](std::size_t document) { return std::to_string(document % 3); };
    evidence.other_runs = runs;
    return Scorer(evidence, {}, context_);
  };
  Scorer first = scorer_of(level);
  Scorer second = scorer_of(reversed);
  for (const Measure& measure : all_measures()) {
    const double value = first[measure.name].value.value();
    EXPECT_NEAR(second[measure.name].value.value(), value, 1e-4 * std::abs(value) + 1e-6) << measure.name;
  }
}

TEST_F(ScorerTest, AUniformModelHasTheVocabularysPerplexityAndTheWorkedCriteria) {
  Matrix<float> phi(80, 2);
  for (std::size_t w = 0; w < 80; ++w) std::ranges::fill(phi[w], 1 / 80.F);
  const Level uniform{{{.mass = 1}, {.mass = 1}}, share(std::move(phi))};
  Scorer scorer(scoring_trainer_.evidence(model_, uniform), {}, context_);
  EXPECT_NEAR(scorer["perplexity"].value.value(), 80, 1e-4);
  EXPECT_NEAR(scorer["holdout_perplexity"].value.value(), 80, 1e-4);
  const double surprise = 120 * 30 * std::log(80);
  EXPECT_NEAR(scorer["aic"].value.value(), 2 * 158 + 2 * surprise, 0.01);
  EXPECT_NEAR(scorer["bic"].value.value(), 158 * std::log(120) + 2 * surprise, 0.01);
  EXPECT_NEAR(scorer["mdl_sparse"].value.value(), 80 * std::log(240) + surprise, 0.01);
  EXPECT_NEAR(scorer["uniform_divergence"].value.value(), 0, 1e-6);
  EXPECT_THAT(scorer["silhouette"].why_undefined, HasSubstr("several groups"));
}

TEST(Expression, FollowsPrecedence) {
  const auto value = [](const char* text) {
    return evaluate_expression(text, [](std::string_view name, std::string_view aggregate) {
      return static_cast<double>(name.size() + aggregate.size());
    });
  };
  EXPECT_DOUBLE_EQ(value("1 - 2 - 3 * -2^2 / (ab + 1e1)"), 0);
  EXPECT_DOUBLE_EQ(value("max(sqrt(9), MEDIAN(a@b)) + min(abs(-1), exp(log(2)))"), 10);
  for (const char* bad : {"", "1 +", "(1", "1 2", "f(1)"}) EXPECT_THROW(value(bad), UsageError) << bad;
}

TEST(Selection, FiltersRanksAndCollects) {
  const std::map<std::string_view, Curve> table{
      {"perplexity", {100, 104, 106, 50, 101}}, {"toplen", {1, 2, 9, 9, {}}}, {"model.topics", {9, 9, 9, 20, 9}}};
  const auto choose = [&](const char* query) {
    return Selection(query).choose(5, [&](std::size_t i, std::string_view name) { return table.at(name)[i]; });
  };
  EXPECT_THAT(choose("perplexity < 1.05 * MINIMUM(perplexity) and toplen -> max and model.topics = 9"), ElementsAre(1));
  EXPECT_THAT(choose("perplexity -> min COLLECT 2"), ElementsAre(3, 0));
  EXPECT_THAT(choose("perplexity>=MEDIAN(perplexity) and toplen > 1"), ElementsAre(1, 2));
  EXPECT_THAT(choose("min(5, toplen) > 1"), ElementsAre(1, 2, 3));  // the last has no toplen
  EXPECT_THAT(choose("max(5, toplen) = 5"), ElementsAre(0, 1));
  EXPECT_THROW(Selection("a -> min and b -> max"), UsageError);
}

/// A model is its regularisers' τ. Its perplexity is 100 + Σ τ, and its npmi is best where the first τ is 2 and the
/// second 1.
class ExperimentTest : public testing::Test, public TrialRunner {
 protected:
  std::int64_t train(const TrainSettings& settings, std::optional<std::int64_t> /*from*/, bool /*keep*/) override {
    std::array<double, 2>& model = models_.emplace_back();
    for (const RegularizerSpec& spec : settings.regularizers) model.at(spec.acts_on_phi() ? 0 : 1) = spec.tau;
    return std::ssize(models_);
  }
  std::optional<double> score(std::int64_t trial, std::string_view measure) override {
    const auto [a, b] = models_.at(trial - 1);
    return measure == "perplexity" ? 100 + a + b : -std::abs(a - 2) - std::abs(b - 1);
  }

  /// Each model that was trained, as "τ/τ", and then the best.
  std::string run(const std::string& stages) {
    models_.clear();
    const std::int64_t best =
        run_experiment(read_recipe(folder_.write("r.toml", "[model]\ntopics = 2\n[[stages]]\n" + stages)), *this, {})
            .best;
    std::string shown;
    for (const auto [a, b] : models_) shown += fmt::format("{}/{} ", a, b);
    return shown + fmt::format("best {}/{}", models_.at(best - 1)[0], models_.at(best - 1)[1]);
  }

  TemporaryFolder folder_;
  std::vector<std::array<double, 2>> models_;
};

TEST_F(ExperimentTest, FollowsEachStrategy) {
  const std::string two =
      "select = 'npmi -> max'\nvary = [{regularizer = 'SmoothPhi', values = [1, 2]}, {regularizer = 'SmoothTheta', "
      "values = [1, 3]}]\n";
  EXPECT_EQ(run(two), "1/1 1/3 2/1 2/3 best 2/1");
  EXPECT_EQ(run(two + "strategy = 'pair'"), "1/1 2/3 best 1/1");
  EXPECT_EQ(run(two + "strategy = 'greedy'"), "1/0 2/0 2/1 2/3 best 2/1");
  EXPECT_EQ(run(two + "strategy = 'greedy'\nrenormalize = true"), "0.5/0.5 0.25/0.75 best 0.5/0.5");
  EXPECT_EQ(
      run("strategy = 'perplexity'\nselect = 'npmi -> max'\nvary = {regularizer = 'SmoothPhi', start = 1, factor = 2}\n"
          "[[stages]]\nvary = {regularizer = 'SparseTheta', values = 3}"),
      "0/0 1/0 2/0 4/0 8/0 2/-3 best 2/-3");
}

TEST_F(ExperimentTest, AScheduleStepsBackAndFreezesWhenItsScoreGetsWorse) {
  EXPECT_EQ(
      run("passes = 6\nvary = {regularizer = 'SmoothPhi', tau = 1, values = 2, schedule = 'prev_tau * user_value'}"),
      "1/0 2/0 4/0 8/0 4/0 4/0 best 4/0");
}

TEST_F(ExperimentTest, AFaultyRecipeIsRefusedBeforeAnyTraining) {
  for (const auto& [stage, message] :
       {std::pair{"select = 'npml -> max'", "unknown measure 'npml'"},
        {"select = 'model.tau = 1'", "no model.tau"},
        {"passes = 1\nvary = {regularizer = 'SmoothPhi', values = 1, schedule = 'tau'}", "a schedule knows"},
        {"vary = {setting = 'topics'}", "needs values"},
        {"pases = 1", "unknown key 'pases'"}}) {
    const std::string text = std::string("[[stages]]\n") + stage;
    EXPECT_THAT(message_of<UsageError>([&] { run(text); }), HasSubstr(message));
    EXPECT_TRUE(models_.empty());
  }
}

}  // namespace
}  // namespace topicsmith::test
