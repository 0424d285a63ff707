#include "topicsmith/workspace/config.h"

#include "support/files.h"

namespace topicsmith::test {
namespace {

TrainSettings config(const std::string& text) {
  const TemporaryFolder folder;
  TrainSettings settings = read_config(folder.write("model.toml", text));
  settings.validate();
  return settings;
}

TEST(Config, ReadsEveryKindOfSetting) {
  const TrainSettings settings = config(
      "\uFEFFtopics = [5, 20]\r\n"
      R"(model = "LDA"
online = true
alpha = 0.1

[modalities]
words = 1
tags = "50%"

[[regularizers]]
name = "SparseTheta"
sparsity = 0.9
topics = "t3"
from = 4

[[regularizers]]
name = "NetPLSA"
tau = 0.5
edges = [["a", "b"], ["b", "c", 2.5]]

[[seeded_topics]]
words = ["moon"]
)");
  EXPECT_THAT(settings.topics, testing::ElementsAre(5, 20));
  EXPECT_EQ(settings.model, ModelKind::kLda);
  EXPECT_TRUE(settings.online);
  EXPECT_EQ(settings.modalities.at(0).name, "words");
  EXPECT_EQ(settings.modalities.at(1).weight->of(10), 5);
  EXPECT_EQ(settings.regularizers.at(0).sparsity, 0.9);
  EXPECT_EQ(settings.regularizers.at(0).from, 4);
  EXPECT_EQ(std::get<NetPlsa>(settings.regularizers.at(1).kind).edges.at(1).weight, 2.5);
  EXPECT_THAT(settings.seeded_topics.at(0).words, testing::ElementsAre("moon"));
}

TEST(Config, AWholeNumberMayHaveAPoint) { EXPECT_EQ(config("passes = 1e1").passes, 10); }

TEST(Config, NothingIsSilentlyIgnored) {
  const std::string regularizer = "[[regularizers]]\nname = 'Decorrelation'\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"passes = 3\n\n\ntopics = [", "model.toml, line 4"},
           {"pases = 3", "unknown option 'pases'"},
           {"passes = 2.5", "passes takes a whole number from 0, not '2.5'"},
           {"passes = 'many'", "passes takes"},
           {"passes = true", "passes takes"},
           {"passes = 4294967297", "passes takes a whole number from 0 to 2147483647"},
           {"seed = -1", "seed takes"},
           {"online = 3", "online takes"},
           {"topics = [50, 10]", "more topics than"},
           {"alpha = 1", "‹model=lda›"},
           {regularizer + "window = 3", "unknown key 'window'"},
           {regularizer + "sparsity = 0.5", "only a plain SparsePhi"},
           {regularizer + "alpha_iter = [1]", "no alpha_iter"},
           {"passes = 5\n" + regularizer + "from = 6", "after the last pass"},
           {"model = 'tless'\n[[regularizers]]\nname = 'SmoothTheta'", "tless"},
           {"[[regularizers]]\nname = 'SmoothTheta'\nmodalities = 'text'", "no modality"}}) {
    EXPECT_THAT(message_of<UsageError>([&] { config(text); }), testing::HasSubstr(message));
  }
}

TEST(Config, ReadsBigArtmsSyntax) {
  const RegularizerSpec spec = parse_regularizer("0.25 sparsephi #t1;t2 @@tag,text ?dictionary ramp=3 absolute");
  EXPECT_EQ(spec.tau, -0.25);
  EXPECT_TRUE(spec.absolute && std::get<SmoothPhi>(spec.kind).by_frequency);
  EXPECT_THAT(spec.topics, testing::ElementsAre("t1", "t2"));
  EXPECT_THAT(spec.modalities, testing::ElementsAre("@tag", "text"));
  EXPECT_EQ(spec.ramp, 3);
}

}  // namespace
}  // namespace topicsmith::test
