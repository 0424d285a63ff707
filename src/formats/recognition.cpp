#include "topicsmith/formats/recognition.h"

#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/bigartm/framing.h"
#include "topicsmith/formats/prose/text_rows.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tables/csv_rows.h"

namespace topicsmith {
namespace {

using Fields = std::vector<std::string_view>;
using Lines = std::vector<Fields>;

bool has_weight(std::string_view field) {
  const std::size_t colon = field.find(':');
  return colon != std::string_view::npos && parse_number(field.substr(colon + 1));
}

bool is_uci(const Lines& lines) {
  std::size_t numbers = 0;
  for (const Fields& line : lines) {
    if (line[0].starts_with('%')) continue;
    if (!std::ranges::all_of(line, [](std::string_view field) { return parse_number(field).has_value(); }) ||
        (numbers >= 3 && line.size() != 3)) {
      return false;
    }
    numbers += line.size();
  }
  return numbers > 3;
}

// Almost any text parses as Vowpal Wabbit, so most lines need a positive sign of it.
std::optional<InputFormat> token_format(const Source& source, const Lines& lines) {
  const auto is_lda_c = [](const Fields& line) {
    const auto is_pair = [](std::string_view field) {
      return has_weight(field) && parse_count(field.substr(0, field.find(':')));
    };
    return parse_count(line[0]) == line.size() - 1 && std::all_of(line.begin() + 1, line.end(), is_pair);
  };
  const auto is_vowpal_wabbit = [](const Fields& line) {
    const auto is_modality = [](std::string_view field) {
      return field.size() > 1 && field.starts_with('|') && !field.ends_with('|');
    };
    const auto is_weighted = [](std::string_view field) {
      return has_weight(field) && !parse_number(field.substr(0, field.find(':')));
    };
    return std::any_of(line.begin(), line.end() - 1, is_modality) ||
           3 * std::ranges::count_if(line, is_weighted) >= std::ssize(line);
  };
  const auto is_pairs = [](const Fields& line) {
    return line.size() > 2 && line[0].starts_with('|') && !has_weight(line[1]) &&
           std::all_of(line.begin() + 2, line.end(), has_weight);
  };
  const std::string name = source.file_name();
  if (lines.empty()) return std::nullopt;
  if (is_uci(lines)) return InputFormat::kUci;
  if (std::ranges::all_of(lines, is_lda_c)) return InputFormat::kLdaC;
  const auto marked = std::ranges::count_if(lines, is_vowpal_wabbit);
  if (((name.starts_with("cooc") || name.starts_with("ppmi")) && marked > 0) || std::ranges::all_of(lines, is_pairs)) {
    return InputFormat::kCooccurrences;
  }
  const bool is_named_so = std::ranges::count(split(name, "._-"), "vw") > 0 || name.find("vowpal") != std::string::npos;
  if (2 * marked >= std::ssize(lines) || (is_named_so && marked > 0)) return InputFormat::kVowpalWabbit;
  return std::nullopt;
}

bool start_with_ids(const Lines& lines) {
  std::set<std::string_view> ids;
  return lines.size() >= 3 && std::ranges::all_of(lines, [&](const Fields& line) {
           return line[0].find_first_of("0123456789/") != std::string_view::npos && ids.insert(line[0]).second;
         });
}

/// Distinct names and then a few labels, or three cells between tabs with no header.
bool is_mallet(std::string_view head, const Lines& lines) {
  std::set<std::string_view> labels;
  for (const Fields& line : lines) labels.insert(line.size() > 1 ? line[1] : "");
  const std::vector<CsvLine> rows = sample_rows(head, {'\t', false});
  if (rows.empty() || rows[0].cells.size() == 1) return start_with_ids(lines) && 4 * labels.size() <= lines.size();
  std::ptrdiff_t lead = 0;  // in words, of the text over the label
  for (const CsvLine& row : rows) {
    if (row.cells.size() != 3) return false;
    lead += std::ssize(split(row.cells[2])) - std::ssize(split(row.cells[1]));
  }
  return lead > 0 && (split(rows[0].cells[2]).size() > 2 || !looks_like_header(rows[0]));
}

/// By the options or a column's known name, and perhaps by regular rows under a header.
bool is_table(std::string_view head, const InputOptions& options, bool by_shape) {
  if (!options.fields.text.empty() || options.fields.id || options.delimiter || !options.header) return true;
  const CsvDialect dialect = guess_dialect(head, options);
  const std::vector<CsvLine> rows = sample_rows(head, dialect);
  if (rows.size() < 2) return false;
  if (dialect.delimiter == 0) return field_key(rows[0].cells[0]) == "text";
  const CsvLine& header = rows[find_header(rows, options)];
  const auto as_wide =
      std::ranges::count(rows, header.cells.size(), [](const CsvLine& row) { return row.cells.size(); });
  const auto is_known = [](const std::string& cell) { return is_one_of(field_key(cell), "id text vw_text token"); };
  if (2 * as_wide < std::ssize(rows)) return false;
  if (std::ranges::any_of(header.cells, is_known)) return true;

  const auto is_name = [](const std::string& cell) { return split(cell).size() <= 3; };
  const auto has_prose = [&](const CsvLine& row) { return !std::ranges::all_of(row.cells, is_name); };
  const auto is_indented = [](const CsvLine& row) { return row.filled() == 1; };
  if (!by_shape || std::ranges::all_of(rows, is_indented)) return false;
  return dialect.delimiter == '\t' || (10 * as_wide >= 9 * std::ssize(rows) && !has_prose(header) &&
                                       2 * std::ranges::count_if(rows, has_prose) > std::ssize(rows));
}

InputFormat kind_of_table(const Source& source, std::string_view head, const InputOptions& options) {
  const std::vector<CsvLine> rows = sample_rows(head, guess_dialect(head, options));
  if (rows.empty() || !options.fields.text.empty()) return InputFormat::kCsv;
  const std::vector<std::string>& names = rows[find_header(rows, options)].cells;
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name, field_key) > 0; };
  if (has("vw_text")) return InputFormat::kTopicNet;
  const bool is_named_phi =
      std::ranges::count(split(source.file_name(), "._-"), "phi") > 0 && parse_number(rows.back().cells.back());
  const bool is_phi = (has("token") && (has("modality") || has("class_id"))) || is_named_phi;
  return is_phi && !has("text") && !has("df") ? InputFormat::kModel : InputFormat::kCsv;
}

/// For a file whose name and first bytes say nothing.
InputFormat format_by_lines(const Source& source, const std::string& whole_head, Reading& reading, bool among_texts) {
  const InputOptions& options = reading.options;
  const std::string head(trim_spaces(whole_head));
  Lines lines;
  for (const std::string_view line : split(head, "\r\n")) {
    if (lines.size() < 200 && !trim(line).empty()) lines.push_back(split(line));
  }
  if (const auto format = token_format(source, lines)) return *format;
  if (is_table(whole_head, options, /*by_shape=*/false)) return kind_of_table(source, whole_head, options);
  if (among_texts) return InputFormat::kText;
  if (is_mallet(head, lines)) return InputFormat::kMallet;
  if (is_table(whole_head, options, /*by_shape=*/true)) return kind_of_table(source, whole_head, options);
  if (start_with_ids(lines)) {
    reading.note(source.name + ": each line seems to start with an id. If so, add --format vw or --format mallet");
  }
  const bool has_paragraphs = head.find("\n\n") != std::string::npos || head.find("\n\r\n") != std::string::npos;
  return options.split && has_paragraphs ? InputFormat::kText : InputFormat::kLines;
}

}  // namespace

std::optional<InputFormat> format_by_name(const Source& source) {
  const std::string name = source.file_name();
  const std::string extension = source.extension();
  if (is_one_of(extension, "jsonl ndjson json")) return InputFormat::kJson;
  if (is_one_of(extension, "csv tsv tab")) return InputFormat::kCsv;
  if (is_one_of(extension, "mm mtx")) return InputFormat::kMatrixMarket;
  if (is_one_of(extension, "lda-c ldac blei")) return InputFormat::kLdaC;
  if (name.starts_with("docword.") || extension == "uci") return InputFormat::kUci;
  if (("." + name + ".").find(".vw.") != std::string::npos) return InputFormat::kVowpalWabbit;
  return std::nullopt;
}

std::optional<InputFormat> recognize(const Source& source, Reading& reading, bool among_texts) {
  const InputOptions& options = reading.options;
  const std::string extension = source.extension();
  if (const auto framing = framing_of(ByteReader(source, reading).peek())) {
    return framing == Framing::kModel ? InputFormat::kModel : InputFormat::kDictionary;
  }
  if (extension == "batch" || options.format == InputFormat::kBatches) return InputFormat::kBatches;
  LineReader reader(source, reading);
  const std::string whole_head(reader.head_lines());  // a table may start with an empty cell
  const std::string head(trim_spaces(whole_head));
  const bool is_html = is_one_of(extension, kHtmlExtensions) || looks_like_html(head);
  if (options.format.value_or(is_html ? InputFormat::kText : InputFormat::kLines) == InputFormat::kText)
    return InputFormat::kText;
  if (!reader.next_filled()) return std::nullopt;  // this also finds a wrong encoding
  if (head.starts_with("name: ") && head.find(" num_items: ") < head.find('\n')) return InputFormat::kDictionary;
  if (options.format) return options.format;
  if (is_one_of(extension, kMarkdownExtensions)) return InputFormat::kText;

  const std::optional<InputFormat> named = format_by_name(source);
  const std::size_t after_bracket = head.find_first_not_of(" \t\r\n", 1);
  if (named == InputFormat::kCsv) return kind_of_table(source, whole_head, options);
  if (head.find_first_of("{[") == 0 &&
      (after_bracket == std::string::npos || head[after_bracket] == '{' || head[after_bracket] == '"')) {
    return InputFormat::kJson;
  }
  if (ascii_lower(head.substr(0, 14)) == "%%matrixmarket") return InputFormat::kMatrixMarket;
  if (named) return named;

  return format_by_lines(source, whole_head, reading, among_texts);
}

}  // namespace topicsmith
