#include <protozero/pbf_writer.hpp>

#include "support/corpora.h"
#include "support/inputs.h"
#include "support/properties.h"
#include "topicsmith/formats/bigartm/dictionary_file.h"
#include "topicsmith/formats/bigartm/model_file.h"
#include "topicsmith/formats/tokens/corpus_writer.h"
#include "topicsmith/formats/tokens/sorted_counts.h"
#include "topicsmith/formats/tokens/token_text.h"

namespace topicsmith::test {
namespace {

using protozero::pbf_writer;

TEST_F(InputTest, ReadsVowpalWabbit) {
  EXPECT_EQ(read("a.vw", "p1 The:2 a|b\t|shop:2 10:30 zero:0 | x\r\np2\n y\np1 z"),
            "p1={The:2}{a|b:1}{shop/10:60}{x:1};p2=;3={y:1};p1#4={z:1};");
  for (const char* bad : {":x", "x:", "x:y", "10:30:2", "x:-1", "x:nan", "x:1e13"}) {
    EXPECT_THAT(error("a.vw", std::string("d1 a\nd2 ") + bad), HasSubstr(fmt::format("line 2: '{}'", bad)));
  }
  EXPECT_THAT(error("a.txt", "|text a b"), HasSubstr("‹has_ids=false›"));
  EXPECT_EQ(read("a.txt", "|text a", {.ids = false}), "1={text/a:1};");
  EXPECT_EQ(read("a.csv", ",id,raw_text,vw_text\n0,007,\"A\nb\",7 |@word a:2"), "007={@word/a:2};");
}

TEST_F(InputTest, ReadsCountFilesAlike) {
  const std::string expected = "1={a:2}{c:1.5};2=;3={b:1};4=;";
  folder_.write("vocab.x.txt", "a\r\nb\r\nc\r\n\r\n");
  EXPECT_EQ(read("docword.x.txt.gz", gzip("% note\n4  \n3\n3\n1 1  2\n3 2 1\n\n1 3 1.5\n")), expected);
  EXPECT_EQ(read("docword.x.txt", "4 3 3\n1 0 2\n1 2 1.5\n3 1 1", {.zero_based = true}), expected);
  folder_.write("x.mm.vocab", "4\n2\tc\t1\n0\ta\t1\n1\tb\t1\n");
  const std::string banner = "%%MatrixMarket matrix coordinate real general\n";
  EXPECT_EQ(read("y.mm", banner + "4 3 3\n3 2 1\n1 1 2\n1 3 1.5\n", {.vocabulary = folder_ / "x.mm.vocab"}), expected);
  const std::string transposed = banner + "3 4 3\n1 1 2\n2 3 1\n3 1 1.5\n";
  EXPECT_EQ(read("x.mm", transposed, {.transpose = true}), expected);
  EXPECT_EQ(read("x.dat", "2 0:2 2:1.5\n0\n1 1:1\n0\n"), expected);

  EXPECT_EQ(read("x.dat", "2 0:2 2:1.5\n0\n1 1:1\n0\n", {.vocabulary = folder_.write("numbered", "c\t2\na\t0\nb\t1")}),
            expected);
  EXPECT_THAT(error("x.mm", banner + "9 2 1\n1 1 2\n"), HasSubstr("If the vocabulary has a header"));
  EXPECT_THAT(error("x.mm", transposed), HasSubstr("‹transpose=true›"));
  EXPECT_THAT(error("x.mm", banner + "4 3 3\n1 1 2\n"), HasSubstr("cut short"));
  EXPECT_THAT(error("docword.x.txt", "1 3 1\n1 0 2"),
              HasSubstr("line 2: there is a word 0. If words are numbered from 0, add ‹zero_based=true›"));
  EXPECT_THAT(error("docword.x.txt", "1 3 1\n1 4 2"), HasSubstr("there is no word 4"));
  EXPECT_THAT(error("docword.x.txt", "99999999999 3 1\n1 1 2"), HasSubstr("over a million documents more"));
  EXPECT_THAT(error("docword.z.txt", "1 3 1\n1 1 2"), HasSubstr("‹vocab›"));
  EXPECT_THAT(error("x.ldac", "2 0:1"), HasSubstr("starts with '2' but has 1 pair"));
  EXPECT_EQ(read("docword.z.txt", "2 3 2\n70 1 2\n9 2 1", {.vocabulary = "none"}), "9={1:1};70={0:2};");
}

RC_GTEST_PROP(SortedCounts, EqualsAStableSort, (const std::vector<std::uint8_t>& documents)) {
  SortedCounts sorted({}, 7);
  std::vector<CountEntry> expected;
  for (const std::uint8_t document : documents) {
    expected.push_back({document % 9U, static_cast<std::uint32_t>(expected.size()), 1});
    sorted.add(expected.back());
  }
  std::ranges::stable_sort(expected, {}, &CountEntry::document);
  for (const CountEntry& entry : expected) RC_ASSERT(sorted.next().value().word == entry.word);
  RC_ASSERT(!sorted.next());
}

rc::Gen<std::string> hard_token() {
  return rc::gen::nonEmpty(text_of({"a", ":", "|", " ", "\n", "\t", "꞉", "␛", "␣", "я", "12"}));
}

class CorpusRoundTrip : public WorkspaceTest {
 protected:
  static std::map<std::string, float> contents(const StoredCorpus& corpus) {
    std::map<std::string, float> cells;
    const auto name = [&](std::size_t document, TokenId id) {
      return fmt::format("{}/{}/{}", document, corpus.vocabulary.modalities()[corpus.vocabulary[id].modality],
                         corpus.vocabulary[id].key);
    };
    for (std::size_t d = 0; d < corpus.documents.size(); ++d) {
      for (const auto [token, count] : corpus.documents[d].counts()) cells[name(d, token)] = count;
      for (const Member& member : corpus.documents[d].members())
        cells[name(d, member.token) + std::to_string(member.size)] += member.count;
    }
    return cells;
  }
};

TEST_F(CorpusRoundTrip, AnyTokensSurviveExportAndImport) {
  std::string text;
  for (int d = 0; d < 200; ++d) {
    const auto token = [&](int salt) { return escape_token(hard_token()(rc::Random(d * 9 + salt), 60).value()); };
    text += fmt::format("{} {} {}:{} |m{} {}\n", token(0) + std::to_string(d), token(1), token(2), 1 + d % 3 / 4.0,
                        d % 2, token(3));
  }
  const StoredCorpus first = imported(input("a.vw", text + "empty\n"));
  const CorpusWriter writer(first.vocabulary, first.usable_tokens());
  std::string lines;
  std::string counts = writer.uci_header(first.documents);
  for (std::size_t d = 0; d < first.documents.size(); ++d) {
    lines += writer.vowpal_wabbit_line(first.documents[d]);
    counts += writer.uci_lines(first.documents[d], d + 1);
  }
  folder_.write("vocab.a.txt", writer.uci_vocabulary());
  EXPECT_EQ(contents(imported(input("docword.a.txt", counts))), contents(first));
  const StoredCorpus second = imported(input("b.vw", lines));
  EXPECT_EQ(contents(second), contents(first));
  for (std::size_t d = 0; d < first.documents.size(); ++d) EXPECT_EQ(second.documents[d].id(), first.documents[d].id());
}

TEST_F(CorpusRoundTrip, KeepsOrderAndTransactions) {
  const StoredCorpus first =
      imported(input("a.vw", "d1 b a b\nd2 note ||buy |item tea:3 |shop kiosk || |item jam |shop mall ||"));
  const CorpusWriter writer(first.vocabulary, first.usable_tokens());
  EXPECT_EQ(writer.vowpal_wabbit_line(first.documents[0]), "d1 b a b \n");
  const std::string lines =
      writer.vowpal_wabbit_line(first.documents[0]) + writer.vowpal_wabbit_line(first.documents[1]);
  EXPECT_EQ(contents(imported(input("b.vw", lines))), contents(first));
}

RC_GTEST_PROP(TokenEscapes, ReadBackAndHoldNoSeparator, ()) {
  const std::string token = *hard_token();
  RC_ASSERT(unescape_token(escape_token(token)) == token);
  RC_ASSERT(escape_token(token).find_first_of(": \n\t") == std::string::npos && !escape_token(token).starts_with('|'));
}

std::string batch_of(const std::vector<std::string>& tokens, FunctionRef<void(pbf_writer&)> add_rest) {
  std::string bytes;
  pbf_writer batch(bytes);
  for (const std::string& token : tokens) batch.add_string(1, token);
  add_rest(batch);
  return bytes;
}

TEST_F(InputTest, ReadsBatchesOfBothLayouts) {
  const std::string newer = batch_of({"a", "b"}, [](pbf_writer& batch) {
    for (const char* modality : {"m", "@default_class"}) batch.add_string(2, modality);
    for (const char* type : {"@default_transaction", "buy"}) batch.add_string(6, type);
    pbf_writer item(batch, 3);
    item.add_string(3, "title");
    for (const int token : {0, 1, 0, 1}) item.add_int32(4, token);
    const std::array weights{2.F, 0.F, 3.F, 1.F};
    item.add_packed_float(5, weights.begin(), weights.end());
    for (const int start : {0, 1, 2, 4}) item.add_int32(6, start);
    for (const int type : {0, 0, 1}) item.add_int32(7, type);
  });
  EXPECT_EQ(read("a.batch", newer), "title={m/a:2}{m/a:3}{b:1}<buy:1-3>;");
  const auto older = [](int token) {
    return batch_of({"a"}, [&](pbf_writer& batch) {
      for (const int id : {8, 7}) {
        pbf_writer item(batch, 3);
        item.add_int32(1, id);
        pbf_writer field(item, 2);
        field.add_int32(2, token);
        field.add_int32(3, id);
      }
    });
  };
  EXPECT_EQ(read("a.batch", older(0)), "7={a:7};8={a:8};");
  EXPECT_THAT(error("a.batch", older(-1)), HasSubstr("a token that the batch lacks"));
  EXPECT_THAT(error("a.batch", newer.substr(0, newer.size() - 3)), HasSubstr("cut short"));
}

TEST(BigArtmDictionary, ReadsBothFormsAndPairs) {
  std::string message;
  pbf_writer writer(message);
  for (const char* token : {"a, b", "c"}) writer.add_string(2, token);
  for (const float count : {5.F, 2.F}) writer.add_float(5, count);
  writer.add_int32(7, 1);
  writer.add_int32(8, 0);
  writer.add_float(9, 4);
  writer.add_int64(10, 9);
  Reading reading;
  const std::string binary = std::string{'\0', static_cast<char>(message.size()), '\0', '\0', '\0'} + message;
  const std::string text =
      "name: x num_items: 9\ntoken, class_id, token_value, token_tf, token_df\n"
      "a, b, @default_class, 0.7, 5.0, 1.0\nc, @default_class, 0.3, 2.0, 1.0\n";
  for (const std::string& bytes : {binary, text}) {
    const auto [table, documents] = read_dictionary(memory_source("", bytes), reading);
    EXPECT_EQ(std::tuple(documents, table.tokens.size(), table.tokens[0].key, table.tokens[0].tf),
              std::tuple(9, 2, "a, b", 5));
    EXPECT_EQ(table.cells.size(), bytes == binary ? 1 : 0);
  }
  for (const char* line : {"|m a b:3 |n c:1", "m a b:3 |n c 1"}) {
    const TokenTable pairs = read_cooccurrences(memory_source("", line), reading);
    EXPECT_THAT(pairs.tokens.modalities(), testing::ElementsAre("m", "n"));
    EXPECT_EQ(std::tuple(pairs.cells.size(), pairs.cells[0].value, pairs.tokens[pairs.cells[1].column].key),
              std::tuple(2, 3, "c"));
  }
}

RC_GTEST_PROP(BigArtmModel, ReadsBack, ()) {
  TokenTable table;
  for (const std::string& token : *rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(hard_token())))
    table.add("m 1", token, {});
  Matrix<float> phi(table.tokens.size(), 2);
  for (std::size_t row = 0; row < phi.rows(); ++row)
    phi[row][row % 2] = static_cast<float>(*rc::gen::inRange(1, 100)) / 7;
  const Level level{{{"t1"}, {"t2"}}, share(std::move(phi))};
  const std::size_t rows = level.phi.rows;
  const std::string bytes = '\0' + model_file_message(table.tokens, level, {0, rows / 2}) +
                            model_file_message(table.tokens, level, {rows / 2, rows});
  Reading reading;
  const OutsideLevel read = read_model_file(memory_source("", bytes), reading);
  RC_ASSERT(read.phi.cells.size() == rows);
  for (const TokenTable::Cell& cell : read.phi.cells) {
    RC_ASSERT(level.phi.dense()[cell.row][cell.column] == cell.value &&
              read.phi.tokens[cell.row].key == table.tokens[cell.row].key);
  }
  RC_ASSERT_THROWS_AS(read_model_file(memory_source("", bytes.substr(0, bytes.size() - 1)), reading), InputError);
}

}  // namespace
}  // namespace topicsmith::test
