#include "topicsmith/formats/recognition.h"

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/format_table.h"
#include "topicsmith/formats/prose/mallet.h"
#include "topicsmith/formats/records/structured.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tables/csv_rows.h"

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

}  // namespace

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
