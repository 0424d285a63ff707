#include "topicsmith/encoder/sentence_encoder.h"

#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "support/every_target.h"
#include "support/tiny_bert.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/encoder/safetensors.h"

namespace topicsmith::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// With TinyBert's pieces, it has this many tokens.
std::string random_letters(std::size_t count, std::uint64_t seed) {
  Random random(seed);
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0 && random.below(4) == 0) text += ' ';
    text += static_cast<char>('a' + random.below(26));
  }
  return text;
}

TextVectors embed_one(const SentenceEncoder& encoder, std::string_view text, TextRole role = TextRole::kDocument) {
  return encoder.embed({&text, 1}, role, {}).at(0);
}

double cosine_with(const TextVectors& text, const TinyBert::Row& expected, std::size_t passage = 0) {
  std::vector<float> vector(expected.size());
  text.view().unpack(passage, vector);
  return std::inner_product(expected.begin(), expected.end(), vector.begin(), 0.0);
}

std::string refusal_of(const TinyBert& model) {
  return message_of<InputError>([&] { embed_one(SentenceEncoder(model.folder.path()), "a"); });
}

class EncoderOnEveryTarget : public EveryTarget {};
INSTANTIATE_TEST_SUITE_P(Simd, EncoderOnEveryTarget, testing::ValuesIn(kernels::simd_targets()));

TEST_P(EncoderOnEveryTarget, AgreesWithThePlainForwardPass) {
  for (const auto& [width, heads] : {std::pair{24, 2}, {64, 2}, {132, 3}}) {
    const TinyBert model(width, heads);
    const SentenceEncoder encoder(model.folder.path());
    EXPECT_EQ(encoder.dimensions(), width);
    for (const std::size_t length : {1, width == 24 ? 38 : 15}) {
      const std::string text = random_letters(length, length);
      EXPECT_GT(cosine_with(embed_one(encoder, text), model.reference(encoder.tokens(text))), 0.9995) << width << text;
    }
  }
}

TEST(SentenceEncoder, GivesTheSameBytesInAnyBatchAndOnAnyThreads) {
  const TinyBert model;
  const SentenceEncoder encoder(model.folder.path());
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < 60; ++i) texts.push_back(random_letters(i * 37 % 90, i));
  const std::vector<std::string_view> views(texts.begin(), texts.end());
  std::array<std::vector<TextVectors>, 3> results;
  with_threads(1, [&] { results[0] = encoder.embed(views, TextRole::kDocument, {}); });
  with_threads(4, [&] {
    const std::jthread other([&] { results[1] = encoder.embed(views, TextRole::kDocument, {}); });
    results[2] = encoder.embed(views, TextRole::kDocument, {});
  });
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const TextVectors alone = embed_one(encoder, texts[i]);
    for (const auto& result : results) EXPECT_EQ(result.at(i).values, alone.values) << i;
  }
}

TEST(SentenceEncoder, GivesEachPassageTheVectorOfItsOwnText) {
  const TinyBert model;
  const SentenceEncoder encoder(model.folder.path());
  EXPECT_TRUE(embed_one(encoder, "").passages.empty());
  EXPECT_TRUE(embed_one(encoder, " \n\u200b\xff").passages.empty());
  EXPECT_EQ(embed_one(encoder, random_letters(TinyBert::kPositions - 2, 1)).passages.size(), 1);
  const std::string text = random_letters(TinyBert::kPositions - 1, 1);
  const TextVectors found = embed_one(encoder, text);
  ASSERT_EQ(found.passages.size(), 2);
  EXPECT_EQ(found.passages[0].length + found.passages[1].length, text.size());
  EXPECT_GT(cosine_with(found, model.reference(encoder.tokens(text.substr(found.passages[1].begin))), 1), 0.9995);
}

TEST(SentenceEncoder, FollowsThePoolingAndTheLengthOfItsFiles) {
  const TinyBert model;
  model.folder.write("sentence_bert_config.json", R"({"max_seq_length": 10})");
  for (const char* pooling :
       {R"({"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false})", R"({"pooling_mode": "cls"})"}) {
    model.write_pooling(pooling);
    const SentenceEncoder encoder(model.folder.path());
    EXPECT_GT(cosine_with(embed_one(encoder, "ab c"), model.reference(encoder.tokens("ab c"), Pooling::kFirstToken)),
              0.999);
    EXPECT_EQ(embed_one(encoder, "abcd efghi").passages.size(), 2);
  }
}

TEST(SentenceEncoder, PutsThePromptOfItsRoleBeforeAText) {
  const TinyBert model;
  const SentenceEncoder plain(model.folder.path(), "someone/base5-small");
  const SentenceEncoder e5(model.folder.path(), "intfloat/e5-small-v2");
  EXPECT_EQ(embed_one(e5, "ab", TextRole::kQuery).values, embed_one(plain, "query: ab").values);
  EXPECT_EQ(embed_one(e5, "ab").values, embed_one(plain, "passage: ab").values);
  EXPECT_TRUE(embed_one(e5, " ").passages.empty());
  EXPECT_EQ(embed_one(e5, random_letters(31, 1)).passages.size(), 2);  // the prompt takes 8 of the 38
  EXPECT_EQ(SentenceEncoder(model.folder.path(), "/hub/models--intfloat--e5-small/snapshots/0a/").checksum(),
            e5.checksum());
  EXPECT_NE(plain.checksum(), e5.checksum());

  model.folder.write("config_sentence_transformers.json", R"({"prompts": {"query": "find ", "document": ""}})");
  const SentenceEncoder stated(model.folder.path());
  EXPECT_EQ(embed_one(stated, "ab", TextRole::kQuery).values, embed_one(plain, "find ab").values);
  EXPECT_EQ(embed_one(stated, "ab").values, embed_one(plain, "ab").values);
}

TEST(SentenceEncoder, ReadsHalfWidthWeightsUnderAHeadsPrefix) {
  const TinyBert model;
  model.write_weights("BF16", "bert.");
  const SentenceEncoder encoder(model.folder.path());
  EXPECT_GT(cosine_with(embed_one(encoder, "ab c"), model.reference(encoder.tokens("ab c"))), 0.999);
}

TEST(SentenceEncoder, HasAChecksumOfWhatDecidesTheVectors) {
  TinyBert model;
  const auto checksum = [&] { return SentenceEncoder(model.folder.path()).checksum(); };
  const std::uint64_t first = SentenceEncoder(TinyBert().folder.path()).checksum();
  model.write_config(R"("transformers_version": "9",)");
  EXPECT_EQ(checksum(), first);
  model.arrays.at("embeddings.word_embeddings.weight").values[700] += 1e-6F;
  model.write_weights("F32");
  const std::uint64_t second = checksum();
  EXPECT_NE(second, first);
  model.folder.write("tokenizer_config.json", R"({"do_lower_case": false})");
  EXPECT_NE(checksum(), second);
}

TEST(SentenceEncoder, StopsWhenCancelledAndWorksAfterAFork) {
  const TinyBert model;
  const SentenceEncoder encoder(model.folder.path());
  const std::string text = random_letters(1000, 1);
  const std::vector<std::string_view> texts{text};
  const std::atomic<bool> cancelled = true;
  EXPECT_THROW(std::ignore = encoder.embed(texts, TextRole::kDocument, {.cancelled = &cancelled}), Cancelled);

  TextVectors before;
  with_threads(1, [&] { before = embed_one(encoder, text); });  // a worker of ours might hold a lock at the fork
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);
    with_threads(1, [&] { _exit(embed_one(encoder, text).values == before.values ? 0 : 1); });
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(SentenceEncoder, RefusesAnotherKindOfModelBeforeItAsksForTheWeights) {
  const TinyBert model;
  std::vector<std::string> asked;
  const auto gather = [&] {
    asked.clear();
    SentenceEncoder::gather_files("a/b", [&](std::string_view file) {
      const std::filesystem::path path = model.folder / asked.emplace_back(file);
      return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
    });
  };
  gather();
  EXPECT_EQ(asked.back(), "model.safetensors");
  model.write_config(R"("model_type": "mpnet",)");
  EXPECT_THAT(message_of<InputError>(gather), AllOf(HasSubstr("config.json: the architecture"), HasSubstr("mpnet")));
  EXPECT_THAT(asked, ElementsAre("config.json"));
}

TEST(SentenceEncoder, NamesWhatIsWrongWithItsSettings) {
  const TinyBert model;
  for (const auto& [setting, message] : std::vector<std::pair<std::string, std::string>>{
           {R"("hidden_act": "relu",)", "config.json: the activation"},
           {R"("position_embedding_type": "relative_key",)", "config.json: the kind of positions"},
           {R"("architectures": ["BertForSequenceClassification"],)", "config.json: the architecture"},
           {R"("hidden_size": 1e40,)", "hidden_size"},
           {R"("num_hidden_layers": -1,)", "num_hidden_layers"},
           {R"("num_attention_heads": 0,)", "num_attention_heads"},
           {R"("num_attention_heads": 5,)", "num_attention_heads"},
           {R"("num_hidden_layers": 1,)", "model.safetensors: it has more layers"},
           {R"("num_hidden_layers": 3,)", "model.safetensors: there is no encoder.layer.2"},
           {R"("intermediate_size": 32768,)", "not the model that config.json describes"},
           {"]", "config.json: the file is damaged"}}) {
    model.write_config(setting);
    EXPECT_THAT(refusal_of(model), HasSubstr(message)) << setting;
  }
  model.write_config("");
  model.write_pooling(R"({"pooling_mode_max_tokens": true, "pooling_mode_mean_tokens": true})");
  EXPECT_THAT(refusal_of(model), HasSubstr("1_Pooling/config.json: the pooling"));
  model.folder.write("modules.json", R"([{"path": "2_Dense", "type": "m.Dense"}])");
  EXPECT_THAT(refusal_of(model), HasSubstr("modules.json: the module"));
  model.folder.write("modules.json", R"([{"path": "../other", "type": "m.Pooling"}])");
  EXPECT_THAT(refusal_of(model), HasSubstr("modules.json: the file is damaged"));
}

TEST(SentenceEncoder, NamesADamagedOrMissingFile) {
  TinyBert model;
  const std::string whole = read_file(model.folder / "model.safetensors");
  for (const std::string& bytes :
       {std::string(), whole.substr(0, 5), whole.substr(0, 100), whole.substr(0, whole.size() - 1), whole + "x",
        std::string("version https://git-lfs.github.com/spec/v1\n")}) {
    model.folder.write("model.safetensors", bytes);
    EXPECT_THAT(refusal_of(model), HasSubstr("model.safetensors: the file is damaged"));
  }
  float& weight = model.arrays.at("encoder.layer.1.output.LayerNorm.weight").values[3];
  weight = NAN;
  model.write_weights("F32");
  EXPECT_THAT(refusal_of(model), HasSubstr("values that are not numbers"));
  weight = 0;
  model.arrays.at("encoder.layer.1.output.LayerNorm.bias").values[3] = 3e38F;
  model.write_weights("F32");
  EXPECT_THAT(refusal_of(model), HasSubstr("its weights overflow"));
  model.folder.write("vocab.txt", read_file(model.folder / "vocab.txt") + "more\n");
  EXPECT_THAT(refusal_of(model), HasSubstr("vocab.txt: it has more tokens"));
  std::filesystem::remove(model.folder / "model.safetensors");
  EXPECT_THAT(refusal_of(model), HasSubstr("there is no model.safetensors"));
}

TEST(Safetensors, ReadsFloat16AndChecksEachEntry) {
  const TemporaryFolder folder;
  const auto read = [&](const std::string& entry) {
    const std::string values("\x00\x3c\x00\xc1\x01\x00\xff\x7b", 8);
    const Safetensors file(folder.write("file", safetensors_of(R"({"t": {)" + entry + "}}", values)));
    std::vector<float> found(4);
    file.read(file.find("t", {0, 2}), 0, found);
    return found;
  };
  EXPECT_THAT(read(R"("dtype": "F16", "shape": [2, 2], "data_offsets": [0, 8])"), ElementsAre(1, -2.5, 0x1p-24, 65504));
  for (const char* entry : {R"("dtype": "I16", "shape": [2, 2], "data_offsets": [0, 8])",
                            R"("dtype": "F32", "shape": [2, 2], "data_offsets": [0, 8])",
                            R"("dtype": "F16", "shape": [4], "data_offsets": [0, 8])",
                            R"("dtype": "F16", "shape": [4611686018427387906, 2], "data_offsets": [0, 8])",
                            R"("dtype": "F16", "shape": [2, 2], "data_offsets": [18446744073709551608, 0])",
                            R"("dtype": "F16", "shape": [2, 2], "data_offsets": [8, 16])",
                            R"("dtype": "F16", "shape": [2, -2], "data_offsets": [0])"}) {
    EXPECT_THAT(message_of<InputError>([&] { read(entry); }), HasSubstr("file: ")) << entry;
  }
}

}  // namespace
}  // namespace topicsmith::test
