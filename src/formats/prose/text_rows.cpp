#include "topicsmith/formats/prose/text_rows.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/format_table.h"
#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/foreign.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

class TextFiles : public Stream<Row> {
 public:
  TextFiles(std::vector<Source> files, Reading& reading) : files_(std::move(files)), reading_(reading) {}

  std::optional<Row> next() override {
    while (position_ < files_.size()) {
      const Source file = std::move(files_[position_++]);
      std::optional<Page> page = read_page(file);
      if (!page) continue;
      const std::size_t slash = file.path.rfind('/');
      Row row{{file.name}};
      row.cells.push_back(text_cell("id", file.path));
      row.cells.push_back(text_cell("title", std::move(page->title)));
      row.cells.push_back(text_cell("text", std::move(page->text)));
      row.cells.push_back(text_cell("folder", slash == std::string::npos ? "" : file.path.substr(0, slash)));
      std::ranges::move(page->fields, std::back_inserter(row.cells));
      return row;
    }
    return std::nullopt;
  }

 private:
  std::optional<Page> read_page(const Source& file) {
    Reading own{{.encoding = reading_.options.encoding}, reading_.context};
    reading_.bytes += file.size.value_or(0);
    ByteReader bytes(file, own);
    const std::string_view start = bytes.peek();
    if (const auto foreign = foreign_kind(file, start); foreign || is_binary(start)) {
      ++reading_.skipped[foreign ? std::string(foreign->name) : "binary"];
      return std::nullopt;
    }
    const DocumentFormat* format = find_document_format(file, start);
    return format == nullptr ? read_plain_file(file, start, own) : format->read(file, start, own);
  }

  /// UTF-16 has zero bytes too, but never four in a row.
  [[nodiscard]] bool is_binary(std::string_view start) const {
    return !reading_.options.encoding && start.find(std::string_view("\0\0\0\0", 4)) != std::string_view::npos;
  }

  std::vector<Source> files_;
  Reading& reading_;
  std::size_t position_ = 0;
};

class TextLines : public Stream<Row> {
 public:
  TextLines(const Source& source, Reading& reading) : lines_(source, reading) {}

  std::optional<Row> next() override {
    if (!line_) line_ = lines_.next_filled();
    if (!line_) return std::nullopt;
    Row row{{lines_.place().file, ++number_}};
    row.cells.push_back(
        text_cell("text", number_ < lines_.place().line ? "" : std::string(trim(*std::exchange(line_, {})))));
    return row;
  }

 private:
  LineReader lines_;
  std::optional<std::string_view> line_;  // the next that is not blank
  std::uint64_t number_ = 0;
};

}  // namespace

std::unique_ptr<Stream<Row>> read_text_files(std::vector<Source> files, Reading& reading) {
  return std::make_unique<TextFiles>(std::move(files), reading);
}

std::unique_ptr<Stream<Row>> read_text_lines(const Source& source, Reading& reading) {
  return std::make_unique<TextLines>(source, reading);
}

std::string read_text_file(const std::string& path, const std::optional<std::string>& encoding,
                           const Context& context) {
  Reading reading{{.encoding = encoding}, context.silent()};
  const Source file = file_source(path, context);
  if (const auto kind = foreign_kind(file, ByteReader(file, reading).peek())) refuse_foreign(file, *kind);
  const std::optional<Row> row = read_text_files({file}, reading)->next();
  if (!row) throw InputError({file.name}, "this is not text");
  return std::string(trim(row->value("title") + "\n\n" + row->value("text")));
}

Page read_plain_file(const Source& file, std::string_view /*start*/, Reading& reading) {
  std::string text = read_text(file, reading);
  text.resize(text.find_last_not_of(kWhitespace) + 1);
  return {"", std::move(text)};
}

Page read_markdown_file(const Source& file, std::string_view /*start*/, Reading& reading) {
  return read_markdown(read_text(file, reading), {file.name});
}

Page read_html_file(const Source& file, std::string_view start, Reading& reading) {
  // A saved page often keeps the declaration of an encoding that it no longer has.
  if (!is_valid_utf8(utf8_prefix(start, kPieceBytes - 4)) && !declared_encoding(start).empty())
    reading.options.encoding = declared_encoding(start);
  return read_html(read_text(file, reading), {file.name});
}

bool is_surely_one_document(const FileStart& start) {
  if (start.options.format) return start.options.format == InputFormat::kText;
  const DocumentFormat* format = find_document_format(start.file, start.trimmed);
  return format != nullptr && format->sniff != nullptr;
}

bool is_named_as_document(const FileStart& start) {
  return find_document_format(start.file) != nullptr && !is_one_of(start.file.extension(), kPlainExtensions);
}

bool looks_like_html(std::string_view start) {
  const std::string lower = ascii_lower(trim_spaces(start.substr(0, 200)));
  return lower.starts_with("<!doctype html") || lower.starts_with("<html");
}

}  // namespace topicsmith
