#include "topicsmith/formats/recognition.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/format_table.h"
#include "topicsmith/formats/prose/mallet.h"
#include "topicsmith/formats/records/structured.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tables/csv_rows.h"
#include "topicsmith/formats/tables/json_rows.h"

namespace topicsmith {
namespace {

/// The first format whose test of that kind holds.
std::optional<InputFormat> sniffed(auto Sniffers::* kind, const auto&... evidence) {
  for (const Format& format : all_formats()) {
    if (format.sniff.*kind != nullptr && (format.sniff.*kind)(evidence...)) return format.id;
  }
  return std::nullopt;
}

std::vector<FileStart::Words> first_lines(std::string_view text) {
  std::vector<FileStart::Words> lines;
  for (const std::string_view line : split(text, "\r\n")) {
    if (lines.size() < 200 && !trim(line).empty()) lines.push_back(split(line));
  }
  return lines;
}

InputFormat kind_of_table(const FileStart& start) {
  if (!start.options.fields.text.empty()) return InputFormat::kCsv;
  const TableStart table(start);
  const auto has_column = [&](const std::string& name) { return table.has_column(field_key(name)); };
  if (std::ranges::any_of(start.options.usual_fields.text, has_column)) return InputFormat::kCsv;
  return table.rows.empty() ? InputFormat::kCsv : sniffed(&Sniffers::table, start, table).value_or(InputFormat::kCsv);
}

/// For a file that no format claims.
InputFormat kind_of_plain_text(const FileStart& start, Reading& reading) {
  if (lines_start_with_ids(start)) {
    reading.note(start.file.name + ": each line seems to start with an id. If so, add ‹format=vw› or ‹format=mallet›");
  }
  const bool has_paragraphs =
      start.trimmed.find("\n\n") != std::string::npos || start.trimmed.find("\n\r\n") != std::string::npos;
  return start.options.split && has_paragraphs ? InputFormat::kText : InputFormat::kLines;
}

/// Whether nothing in the file speaks against the usual format, which is one that files do not tell.
bool may_be_usual(const FileStart& start, InputFormat format) {
  const UsualReading& usual = start.options.usual;
  if (is_json(start)) return false;
  if (format == InputFormat::kCsv) return !usual.header && TableStart(start).dialect.delimiter == usual.delimiter;
  if (has_known_columns(start)) return false;
  if (format != InputFormat::kMallet && (format != InputFormat::kVowpalWabbit || !usual.ids)) return true;
  // Or plain sentences would lose their first words.
  const std::vector<std::string_view> lines = split(start.trimmed, "\r\n");
  return 2 * std::ranges::count_if(lines,
                                   [](std::string_view line) {
                                     return line.substr(0, line.find(' ')).find_first_of("0123456789/_\t") !=
                                                std::string_view::npos ||
                                            line.find(" |") != std::string_view::npos;
                                   }) >
         std::ssize(lines);
}

}  // namespace

std::optional<InputFormat> usual_format(std::span<const Source> files, Reading& reading) {
  const UsualReading& usual = reading.options.usual;
  if (!usual.extension) return std::nullopt;
  const InputFormat format = parse_input_format(usual.format);
  const auto is_alike = [&](const Source& file) { return file.extension() == usual.extension; };
  const auto is_told = [&](const Source& file) { return !is_alike(file) && format_by_name(file); };
  const auto file = std::ranges::find_if(files, is_alike);
  if (file == files.end() || format_by_name(*file) == format ||
      2 * std::ranges::count_if(files, is_told) >= std::ssize(files))
    return std::nullopt;
  Reading own = reading.aside();
  const LineReader reader(*file, own);
  if (!may_be_usual({*file, reading.options, "", reader.head_lines(), trim_spaces(reader.head_lines())}, format))
    return std::nullopt;
  reading.note_usual("the input is read as " + std::string(describe(format)), "‹format› names another");
  return format;
}

void find_usual_format(const InputPart& first, Reading& reading) {
  using enum InputFormat;
  const InputOptions& options = reading.options;
  if (options.in_memory || options.token_lists) return;
  reading.found.format = split(format_of(first.format).names).front();
  const bool is_untold =
      first.format == kLines || first.format == kText || first.format == kMallet || first.format == kVowpalWabbit;
  if ((is_untold && options.format) || first.format == kCsv) reading.found.extension = first.files.front().extension();
}

std::optional<InputFormat> format_by_name(const Source& source) {
  const std::string extension = source.extension();
  for (const Format& format : all_formats()) {
    if (is_one_of(extension, format.extensions)) return format.id;
  }
  return sniffed(&Sniffers::name, source);
}

std::optional<InputFormat> recognize(const Source& source, Reading& reading, bool among_texts) {
  const std::string bytes(ByteReader(source, reading).peek());
  LineReader reader(source, reading);
  const std::string text(reader.head_lines());
  FileStart start{source, reading.options, bytes, text, trim_spaces(text)};
  if (const auto format = sniffed(&Sniffers::signature, start)) return format;
  if (!reader.next_filled()) return std::nullopt;  // this also finds a wrong encoding

  std::optional<InputFormat> format = sniffed(&Sniffers::opening, start);
  // --format is about the documents, and a dictionary may be named beside them.
  const bool has_no_documents = format && format_of(*format).content == Format::Content::kNoDocuments;
  if (reading.options.format && !has_no_documents) return reading.options.format;

  start.lines = first_lines(start.trimmed);
  if (!format) format = format_by_name(source);
  if (!format) {
    format = sniffed(&Sniffers::lines, start);
    // Any file passes for a table once the options name its fields.
    const bool is_unclaimed = !format || (format == InputFormat::kCsv && !reading.options.fields.text.empty());
    if (is_unclaimed && !among_texts) refuse_if_structured(start);
  }
  if (!format) format = among_texts ? InputFormat::kText : sniffed(&Sniffers::shape, start);
  if (!format) return kind_of_plain_text(start, reading);
  return format == InputFormat::kCsv ? kind_of_table(start) : format;
}

}  // namespace topicsmith
