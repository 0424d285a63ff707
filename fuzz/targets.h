#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "documents.h"
#include "queries.h"
#include "sheets.h"
#include "topicsmith/base/raw_bytes.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/process.h"
#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/encoder/passage_choice.h"
#include "topicsmith/encoder/safetensors.h"
#include "topicsmith/encoder/tokenizer_file.h"
#include "topicsmith/formats/bigartm/batches.h"
#include "topicsmith/formats/bigartm/dictionary_file.h"
#include "topicsmith/formats/model_reader.h"
#include "topicsmith/formats/npy.h"
#include "topicsmith/formats/prose/document_files.h"
#include "topicsmith/formats/prose/mallet.h"
#include "topicsmith/formats/prose/passages.h"
#include "topicsmith/formats/prose/printed_pages.h"
#include "topicsmith/formats/prose/text_rows.h"
#include "topicsmith/formats/recognition.h"
#include "topicsmith/formats/records/chat.h"
#include "topicsmith/formats/records/mail.h"
#include "topicsmith/formats/records/reference.h"
#include "topicsmith/formats/records/subtitles.h"
#include "topicsmith/formats/tables/csv_rows.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/formats/tables/json_rows.h"
#include "topicsmith/formats/tables/table_reader.h"
#include "topicsmith/formats/tokens/count_files.h"
#include "topicsmith/formats/tokens/token_text.h"
#include "topicsmith/formats/tokens/vowpal_wabbit.h"
#include "topicsmith/formats/word_files.h"
#include "topicsmith/search/conditions.h"
#include "topicsmith/search/query_reader.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/russian_dictionary.h"
#include "topicsmith/text/russian_forms.h"

// Any bytes must give an Error, or results that keep the promises of their types.
namespace topicsmith::fuzz {

inline void require(bool condition) {
  if (!condition) std::abort();
}

inline void attempt(FunctionRef<void(Reading&)> read) {
  Reading reading;
  try {
    read(reading);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
}

inline void drain(const std::unique_ptr<Stream<Record>>& records) {
  for (int count = 0; count < 1000; ++count) {
    const auto record = records->next();
    if (!record) return;
    require(is_valid_utf8(record->id) && is_valid_utf8(record->text) && is_valid_utf8(record->fields));
    require(record->title_bytes <= record->text.size());
    for (const GivenToken& token : record->tokens) {
      require(token.weight > 0 && token.modality < record->modalities.size() && is_valid_utf8(token.text));
      require(token.position.value_or(0) + token.shown_bytes <= record->text.size());
    }
    for (const Transaction& transaction : record->transactions) {
      require(transaction.tokens.size() > 0 && transaction.tokens.end <= record->tokens.size());
    }
  }
}

inline void read_model(const Source& file, Reading& reading) {
  const OutsideModel model = read_outside_model({InputFormat::kModel, {file}}, reading);
  const OutsideLevel& level = model.levels.at(0);
  for (const auto [row, topic, value] : level.phi.cells) {
    require(row < level.phi.tokens.size() && topic < level.topics.size() && value >= 0);
  }
}

inline void check_pairs(const TokenTable& table) {
  for (const auto [first, second, value] : table.cells)
    require(std::max(first, second) < table.tokens.size() && value > 0);
}

inline void tokens(const std::string& bytes) {
  const Source file = memory_source("file", bytes);
  require(unescape_token(escape_token(bytes)) == bytes);
  attempt([&](Reading& reading) { drain(read_vowpal_wabbit(file, reading)); });
  attempt([&](Reading& reading) { check_pairs(read_cooccurrences(file, reading)); });
  attempt([&](Reading& reading) { read_lemmas(file, reading); });
  attempt([&](Reading& reading) { read_stop_words(file, reading); });
}

/// What follows a # is the vocabulary.
inline void counts(const std::string& bytes) {
  const std::size_t end = bytes.find('#');
  std::optional<Source> words;
  if (end != std::string::npos) words = memory_source("words", bytes.substr(end + 1));
  for (const InputFormat format : {InputFormat::kUci, InputFormat::kMatrixMarket, InputFormat::kLdaC}) {
    attempt([&](Reading& reading) {
      drain(read_count_file(memory_source("file", bytes.substr(0, end)), words, format, reading));
    });
  }
}

inline void tables(const std::string& bytes) {
  const Source file = memory_source("file", bytes);
  attempt([&](Reading& reading) {
    reading.options.fields.modalities = {"tags"};
    drain(read_table(read_csv_rows(file, reading), reading));
  });
  attempt([&](Reading& reading) { drain(read_topicnet(read_csv_rows(file, reading))); });
  attempt([&](Reading& reading) { read_model(file, reading); });
}

inline void sheets(const std::string& bytes) {
  for (const std::string& book : workbooks_of(bytes))
    attempt([&](Reading& reading) { drain(read_table(read_csv_rows(memory_source("file", book), reading), reading)); });
}

inline void json_and_dates(const std::string& bytes) {
  attempt([&](Reading& reading) { drain(read_table(read_json_rows(memory_source("file", bytes), reading), reading)); });
  attempt([&](Reading& reading) {
    reading.options.records = "a.*";
    reading.options.fields.text = {"b.c"};
    drain(read_table(read_json_rows(memory_source("file", bytes), reading), reading));
  });
  const DateReadings date = parse_date(bytes);
  require(std::min(date.day_first, date.month_first) >= 0 && std::max(date.day_first, date.month_first) <= 9999'12'31);
}

/// Mail, references, chats and subtitles, and the tests for them and for structures that are refused.
inline void records(const std::string& bytes) {
  const Source file = memory_source("file", bytes);
  attempt([&](Reading& reading) { recognize(file, reading); });
  attempt([&](Reading& reading) { require(is_valid_utf8(read_subtitles_file(file, bytes, reading).text)); });
  for (const auto read : {read_mail, read_references, read_chats})
    attempt([&](Reading& reading) { drain(read_table(read({file}, reading), reading)); });
}

inline void bigartm(const std::string& bytes) {
  const Source file = memory_source("file", bytes);
  attempt([&](Reading& reading) { drain(read_batches({file}, reading)); });
  attempt([&](Reading& reading) { check_pairs(read_dictionary(file, reading).table); });
  if (bytes.starts_with('\0')) attempt([&](Reading& reading) { read_model(file, reading); });
}

inline void prose(const std::string& bytes) {
  attempt([&](Reading& reading) { recognize(memory_source("file", bytes), reading); });
  attempt(
      [&](Reading& reading) { drain(read_table(read_mallet_lines(memory_source("file", bytes), reading), reading)); });
  attempt(
      [&](Reading& reading) { drain(read_table(read_text_lines(memory_source("file", bytes), reading), reading)); });
  attempt([&](Reading& reading) {
    drain(
        read_table(read_text_files({memory_source("a.html", bytes), memory_source("a.md", bytes)}, reading), reading));
  });
  if (!is_valid_utf8(bytes)) return;
  static const AnalyzerSettings settings{.language = "en,fr,tr,ru,uk,ko,zh", .edition = kWordRules};
  static Analyzer analyzer(settings);
  if (analyzer.spellings().size() > 100'000) analyzer = Analyzer(settings);
  for (const Occurrence& word : analyzer.analyze({.text = bytes}, {})) {
    const Term& term = analyzer.spellings()[word.spelling].term;
    require(word.span.end() <= bytes.size() && is_valid_utf8(term.key) && !term.key.empty());
    if (is_cyrillic(term.key))
      require(is_valid_utf8(russian_dictionary_form(term.key, std::array{FormUses{term.form, 1}})));
  }
  require(is_valid_utf8(nominative_phrase(bytes)));
  static WordSplitter splitter;
  std::string joined;
  for (const std::string_view passage : cut_passages(bytes, 5, splitter)) joined += passage;
  require(joined == bytes);
}

/// The bytes are also what pdftotext prints.
inline void documents(const std::string& bytes) {
  attempt([&](Reading& reading) { drain(read_table(read_text_files(documents_of(bytes), reading), reading)); });
  const PrintedText printed = read_printed_pages(bytes);
  require(is_valid_utf8(printed.text) && printed.blank_pages <= printed.pages);
  require(printed.text.empty() || std::cmp_less(std::ranges::count(printed.text, '\f'), printed.pages));
}

/// A sentence model's files are read from disk.
inline void attempt_file(const std::string& bytes, std::string_view extension,
                         FunctionRef<void(const std::filesystem::path&)> read) {
  const auto path =
      std::filesystem::temp_directory_path() / ("topicsmith-fuzz-" + std::to_string(process_id())).append(extension);
  std::ofstream(path, std::ios::binary) << bytes;
  attempt([&](Reading&) { read(path); });
  std::filesystem::remove(path);
}

/// The bytes are the header, or all the settings files at once.
inline void weights(const std::string& bytes) {
  const std::uint64_t length = bytes.size();
  const std::string start(raw_bytes(std::span(&length, 1)));
  attempt_file(start + bytes + std::string(16, '1'), "", [](const std::filesystem::path& path) {
    const Safetensors file(path);
    const Tensor& tensor = file.find("t", {0, 2});
    require(tensor.shape[0] <= 4);
    std::vector<float> values(2 * tensor.shape[0]);
    file.read(tensor, 0, values);
  });
  attempt_file(bytes, "", [](const std::filesystem::path& path) {
    const EncoderSettings settings = read_encoder_settings(
        "", [&](std::string_view file) { return file == "modules.json" ? std::nullopt : std::optional(path); });
    require(settings.max_tokens > 2 && settings.max_tokens <= settings.shape.positions);
  });
}

/// What follows a zero byte is a text for the tokenizer before it.
inline void tokenizers(const std::string& bytes) {
  const std::size_t end = std::min(bytes.find('\0'), bytes.size());
  const std::string_view text = std::string_view(bytes).substr(end);
  attempt_file(bytes.substr(0, end), bytes.starts_with('{') ? ".json" : ".txt", [&](const std::filesystem::path& path) {
    const ModelTokenizer tokenizer = read_tokenizer({.shape = {.vocabulary = 20}, .tokenizer = path}).tokenizer;
    for (const ModelToken token : tokenizer.tokenize(text)) require(token.id < 20 && token.begin < text.size());
    std::size_t done = 0;
    for (const Range passage : choose_passages(text, tokenizer, {.whole = 6, .passage = 5, .passages = 4})) {
      require(done <= passage.begin && passage.begin < passage.end && passage.end <= text.size());
      done = passage.end;
    }
  });
}

inline void npy(const std::string& bytes) {
  attempt([&](Reading& /*reading*/) {
    const VectorTable table = read_npy(memory_source("file", bytes), {});
    for (std::size_t row = 0; row < table.rows(); ++row) {
      const TextVectors vectors = table.vectors(row, 0);
      require(vectors.view().empty() || (vectors.values.size() == table.columns() && vectors.passages[0].scale > 0));
    }
  });
}

/// The bytes are a typed query, and also a filter's condition.
inline void query(const std::string& bytes) {
  SearchRequest request;
  request.set_text(bytes);
  require(request.text && is_valid_utf8(request.text->text));
  if (request.typed) {
    require(std::ranges::all_of(request.typed->parts, is_sound));
    require(is_valid_utf8(describe_query(*request.typed)) && is_valid_utf8(shown_clause(*request.typed)));
  }
  attempt([&](Reading& /*reading*/) {
    const Condition condition = Condition::parse(bytes);
    require(is_one_of(condition.relation, "= != < <= > >="));
    require(!std::isinf(ValueGist::of(condition.value).plain));
  });
}

struct Target {
  void (*run)(const std::string& bytes);
  std::vector<std::string> seeds;
};

inline std::map<std::string, Target> targets() {
  using std::string_literals::operator""s;
  const std::string text = std::string(1, '\0') + "Ab aé, [SEP] 中\x01. <s>b a b a b 😀 ab ab a.\n\nb b b b abab";
  return {
      {"tokens",
       {tokens,
        {"p1 rye:2 12꞉30 |shop:2 a ||buy |item tea:3 || x\np2\n", "|text a b:8 |m c:1\ntext a b 3\n",
         "form,lemma\nmice,mouse\n"}}},
      {"counts",
       {counts,
        {"2\n3\n2\n2 1 4\n1 3 1.5\n#a\nb m\nc\n", "2 0:1 1:2\n0\n#2\n1\tb\t1\n0\ta\t1\n",
         "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 3\n"}}},
      {"tables",
       {tables,
        {"sep=;\nTitle;;\n;Text;tags\n0;\"a\n\"\"b\"\"\";\"['x', \"\"y\\x41\"\"]\"\n1;c;p, q\n",
         "id,vw_text\nd,d |m a:2\n", "modality,token,t1,t2\nm,a,0.5,1\n", "0\ta\t1\n0\tb\t2\n",
         ",aa,bb,cc\ntopic_0,1,2,3\n", "text,n\n,kg\n\"a \"b\"\",1\nc,2\nd,3\nTotal,$6\n,\nNote,\n",
         "PT\tAU\tTI\tUT\nJ\ta; b\tc\td\t\n"}}},
      {"sheets", {sheets, workbook_seeds()}},
      {"json",
       {json_and_dates,
        {R"([{"id": 1, "text": "a\"]", "n": [1, {}]}, "b"])", "{\"body\": \"one two three four five\"}\n",
         R"(var x = {"a": {"k": [{"b": {"c": ["p", {"text": "\ud83d"}]}, "n": 1e999, "n": 2}]}};)",
         "Fri Mar 01 10:00:00 +0000 2024", "1 марта 2024 г.", "01/02/24 3:04 pm", "1709287200000"}}},
      {"records",
       {records,
        {("From a@b Mon Jun  1 10:00:00 2009\nFrom: =?utf-8?Q?A?= <a@b>\nSubject: Re: x\nContent-Type: "
          "multipart/mixed; "
          "boundary=b\n\n--b\nContent-Type: text/plain; format=flowed\n\ny \nOn 1 May 2024, A wrote:\n> z\n--b\n"
          "Content-Type: text/html; charset=koi8-r\n\n<title>t</title><blockquote>q</blockquote>\n--b--\n"),
         "Subject: Fwd: x\n\n-- Forwarded --\nFrom: A\nSent: now\nTo: B\n\ny",
         "TY  - JOUR\nTI  - T\nKW  - a\nb\nPY  - 2010\nER  - \n",
         "PMID- 1\nTI  - T\n      t\nMH  - *A/b\nLID - 1 [doi]\n", "PT J\nAU A\n   B\nDE a; b\nER\n",
         "1\n00:00:01,000 --> 00:00:02,000\n<i>a</i>\n", "%0 Book\n%T T\n%K a\n",
         "Scopus\nEXPORT DATE: 1\n\nA B., C D.\nT\n(2010) J, 1\neid=2-s2.0-1\nABSTRACT: a\n",
         R"(@string{s = "x"} @book{k, title = s # {\"{o} $\alpha_1$ \cite{a}}, author = {A de B and C, D}})",
         "1/2/24, 9:00 PM - A: x\ny\n\u200E[21.03.24, 09:00:00] B: z \u200E<attached: a>\n",
         R"({"name": "n", "type": "bot_chat", "messages": [{"id": 1, "from": "A", "text": ["a", {"text": "b"}]}]})",
         R"([{"type": "message", "ts": "1709287200.000100", "text": "<@U1> :a: <#C|c> &lt;"}])",
         R"(window.YTD.t = [{"tweet": {"full_text": "a &amp; b"}}])",
         "<a>\n'k': 1\n00:00:01,0 --> 0\nk: v\n.I 1\n</a>"}}},
      {"bigartm",
       {bigartm,
        {"\x0a\x01x\x12\x01m\x1a\x14\x08\x01\x1a\x01z\x20\x00\x2d\x00\x00\x80\x3f\x30\x00\x30\x01\x38\x00\x10\x00\x32\x01t"s,
         "\x0a\x01x\x1a\x06\x12\x04\x10\x00\x18\x02"s,
         "\x00\x0f\x00\x00\x00\x12\x01x\x1a\x01m\x38\x00\x40\x00\x4d\x00\x00\x80\x3f"s,
         "\x00"s + "21\x0a\x00\x1a\x01t\x22\x01x\x2a\x06\x0a\x04\x00\x00\x80\x3f\x42\x03\x0a\x01\x00"s,
         "name: d num_items: 2\ntoken, class_id, token_value, token_tf, token_df\na,b, m, 0.5, 2.0, 1.0\n"}}},
      {"npy",
       {npy,
        {"\x93NUMPY\x01\x00\x36\x00{'descr': '<f2', 'fortran_order': True, 'shape':(2,2)}12345678"s,
         "\x93NUMPY\x02\x00\x37\x00\x00\x00{'descr': '>f8', 'fortran_order': False, 'shape':(1,2)}1234567812345678"s}}},
      {"prose",
       {prose,
        {"<html><meta charset=cp1251><title>T</title><h1>H</h1><script>x</script><p>a&amp;b<br>c",
         "---\ntitle: T\n---\n# H\n\nOne [two](x) three. Four five six seven.\n\nEight nine ten!",
         "d1\tx\ta b\nd2\ty\tc\n"}}},
      {"documents", {documents, document_seeds()}},
      {"query", {query, query_seeds()}},
      {"weights",
       {weights,
        {R"({"__metadata__": {}, "t": {"dtype": "F16", "shape": [4, 2], "data_offsets": [0, 16]}})",
         R"({"model_type": "bert", "hidden_size": 24, "max_seq_length": 9, "prompts": {"query": "q"}})"}}},
      {"tokenizers",
       {tokenizers,
        {"[UNK]\n[CLS]\n[SEP]\na\n##b\nb\n.\n" + text,
         R"({"added_tokens": [{"id": 0, "content": "<s>"}, {"id": 3, "content": "b a", "normalized": true}],
"normalizer": {"type": "Precompiled", "precompiled_charsmap": "FAAAAAAAAAABCQAAAhkAAAAAAIACAACAQQAA"},
"pre_tokenizer": {"type": "Metaspace"}, "post_processor": {"type": "BertProcessing", "cls": ["", 0], "sep": ["", 0]},
"model": {"unk_id": 1, "vocab": [["<s>", 0], ["<unk>", 0], ["▁", -1], ["▁a", -2], ["b", -2]]}})" +
             text}}},
  };
}

}  // namespace topicsmith::fuzz
