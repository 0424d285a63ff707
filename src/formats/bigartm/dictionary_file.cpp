#include "topicsmith/formats/bigartm/dictionary_file.h"

#include <algorithm>
#include <array>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/bigartm/framing.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tokens/token_text.h"
#include "topicsmith/formats/tokens/vowpal_wabbit.h"

namespace topicsmith {
namespace {

namespace dictionary_field {
constexpr std::uint32_t kToken = 2, kModality = 3, kTf = 5, kDf = 6, kFirst = 7, kSecond = 8, kValue = 9,
                        kDocuments = 10;
}

void set_counts(TokenStats& token, double tf, double df) {
  const auto sane = [](double count) { return count >= 0 && count < 1e18 ? count : 0; };
  token.tf = sane(tf);
  token.df = static_cast<std::uint64_t>(sane(df));
}

OutsideDictionary read_binary_dictionary(const Source& source, Reading& reading) {
  namespace field = dictionary_field;
  OutsideDictionary dictionary;
  std::vector<TokenId> ids;  // in the file's order
  for_each_message(source, Framing::kDictionary, reading, [&](const Message& message) {
    const std::vector<std::string> tokens = message.names(field::kToken, reading.options);
    std::vector<std::string> modalities = message.names(field::kModality, reading.options);
    std::vector<float> tf = message.floats(field::kTf);
    std::vector<float> df = message.floats(field::kDf);
    message.require(modalities.empty() || modalities.size() == tokens.size(), "tokens and modalities differ in number");
    modalities.resize(tokens.size());
    tf.resize(tokens.size());
    df.resize(tokens.size());
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      ids.push_back(dictionary.table.add(modalities[i], tokens[i], {source.name}));
      set_counts(dictionary.table.tokens.counts(ids.back()), tf[i], df[i]);
    }
    for (const std::int64_t count : message.integers(field::kDocuments))
      dictionary.documents = std::max<std::int64_t>(count, 0);

    const std::vector<std::int64_t> first = message.integers(field::kFirst);
    const std::vector<std::int64_t> second = message.integers(field::kSecond);
    const std::vector<float> values = message.floats(field::kValue);
    message.require(first.size() == values.size() && second.size() == values.size(), "its pairs are not whole");
    for (std::size_t i = 0; i < values.size(); ++i) {
      message.require(std::max<std::size_t>(first[i], second[i]) < ids.size(), "a pair has a token that it lacks");
      if (check_weight(values[i], "a pair", {source.name}))
        dictionary.table.cells.push_back({ids[first[i]], ids[second[i]], values[i]});
    }
  });
  return dictionary;
}

OutsideDictionary read_text_dictionary(const Source& source, Reading& reading) {
  OutsideDictionary dictionary;
  LineReader lines(source, reading);
  const std::vector<std::string_view> first = split(lines.next_filled().value_or(""));
  if (first.size() < 3 || first[first.size() - 2] != "num_items:") {
    throw InputError(lines.place(), "a BigARTM text dictionary starts with name: NAME num_items: NUMBER");
  }
  dictionary.documents = parse_count(first.back()).value_or(0);
  while (auto line = lines.next_filled()) {
    if (line->starts_with("token, class_id, token_value")) continue;
    std::array<std::string_view, 4> fields;  // from the right, as a token may hold commas
    for (std::string_view& field : fields) {
      const std::size_t comma = line->rfind(", ");
      if (comma != std::string_view::npos) field = trim(line->substr(comma + 2));
      *line = line->substr(0, comma);
    }
    const auto df = parse_number(fields[0]);
    const auto tf = parse_number(fields[1]);
    if (!tf || !df || fields[3].empty())
      throw InputError(lines.place(), "the line is not TOKEN, MODALITY, VALUE, TF, DF");
    check_token(*line, lines.place());
    const TokenId id = dictionary.table.add(unescape_token(fields[3]), unescape_token(*line), lines.place());
    set_counts(dictionary.table.tokens.counts(id), *tf, *df);
  }
  return dictionary;
}

void add_pairs(std::string_view line, const SourceLine& place, TokenTable& table) {
  const std::vector<std::string_view> fields = split(line, " \t:");
  std::size_t next = 0;
  const auto take = [&] { return next < fields.size() ? fields[next++] : ""; };
  const auto is_modality = [&] { return next < fields.size() && fields[next].starts_with('|'); };
  const auto take_token = [&](std::string_view modality) {
    const std::string_view token = take();
    check_token(token, place);
    return table.add(unescape_token(modality), unescape_token(token), place);
  };
  // BigARTM writes the modality of PPMI lines without its bar, which makes the other fields even in number.
  const auto unmarked = std::ranges::count_if(fields, [](std::string_view field) { return !field.starts_with('|'); });
  std::string_view modality;
  if (is_modality() || unmarked % 2 == 0) modality = trim(take(), "|");
  const TokenId first = take_token(modality);
  while (next < fields.size()) {
    const TokenId second = take_token(is_modality() ? take().substr(1) : modality);
    const auto value = parse_number(take());
    if (!value) throw InputError(place, "the line is not [|MODALITY] TOKEN TOKEN:VALUE TOKEN:VALUE …");
    if (check_weight(*value, "a pair", place)) table.cells.push_back({first, second, static_cast<float>(*value)});
  }
}

}  // namespace

OutsideDictionary read_dictionary(const Source& source, Reading& reading) {
  const bool is_binary = framing_of(ByteReader(source, reading).peek()).has_value();
  OutsideDictionary dictionary =
      is_binary ? read_binary_dictionary(source, reading) : read_text_dictionary(source, reading);
  if (dictionary.table.tokens.size() == 0) throw InputError({source.name}, "the dictionary has no tokens");
  return dictionary;
}

TokenTable read_cooccurrences(const Source& source, Reading& reading) {
  TokenTable table;
  LineReader lines(source, reading);
  while (const auto line = lines.next_filled()) add_pairs(*line, lines.place(), table);
  if (table.cells.empty()) throw InputError({source.name}, "there are no pairs of tokens");
  return table;
}

bool is_binary_dictionary(const FileStart& start) { return framing_of(start.bytes) == Framing::kDictionary; }

bool is_text_dictionary(const FileStart& start) {
  return start.trimmed.starts_with("name: ") && start.trimmed.find(" num_items: ") < start.trimmed.find('\n');
}

bool is_cooccurrences(const FileStart& start) {
  const auto is_pairs = [](const FileStart::Words& line) {
    return line.size() > 2 && line[0].starts_with('|') && !has_weight(line[1]) &&
           std::all_of(line.begin() + 2, line.end(), has_weight);
  };
  const std::string name = start.file.file_name();
  const bool is_named_so = name.starts_with("cooc") || name.starts_with("ppmi");
  return (is_named_so && std::ranges::any_of(start.lines, has_vowpal_wabbit_signs)) ||
         (!start.lines.empty() && std::ranges::all_of(start.lines, is_pairs));
}

}  // namespace topicsmith
