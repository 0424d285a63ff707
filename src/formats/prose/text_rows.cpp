#include "topicsmith/formats/prose/text_rows.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/foreign.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

Cell text_cell(std::string name, std::string text) {
  Cell cell{std::move(name)};
  if (!text.empty()) cell.values.push_back(std::move(text));
  return cell;
}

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
      return row;
    }
    return std::nullopt;
  }

 private:
  std::optional<Page> read_page(const Source& file) {
    Reading own{{.encoding = reading_.options.encoding}, reading_.context};
    reading_.bytes += file.size.value_or(0);
    bool is_html = is_one_of(file.extension(), kHtmlExtensions);
    {
      ByteReader bytes(file, own);
      const std::string_view start = bytes.peek();
      const auto foreign = foreign_kind(file, start);
      if (foreign || is_binary(start)) {
        ++reading_.skipped[foreign ? std::string(foreign->name) : "binary"];
        return std::nullopt;
      }
      is_html = is_html || looks_like_html(start);
      // A saved page often keeps the declaration of an encoding that it no longer has.
      if (is_html && !is_valid_utf8(utf8_prefix(start, kPieceBytes - 4)) && !declared_encoding(start).empty()) {
        own.options.encoding = declared_encoding(start);
      }
    }
    std::string text = read_text(file, own);
    if (is_html) return read_html(text, {file.name});
    if (is_one_of(file.extension(), kMarkdownExtensions)) return read_markdown(text, {file.name});
    text.resize(text.find_last_not_of(kWhitespace) + 1);
    return Page{"", std::move(text)};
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

class MalletLines : public Stream<Row> {
 public:
  MalletLines(const Source& source, Reading& reading) : lines_(source, reading) {}

  std::optional<Row> next() override {
    auto line = lines_.next_filled();
    if (!line) return std::nullopt;
    // With two tabs, names and labels may hold spaces.
    const std::string_view ends = std::ranges::count(*line, '\t') >= 2 ? "\t" : " \t";
    Row row{lines_.place()};
    for (const char* name : {"id", "label"}) {
      *line = line->substr(std::min(line->find_first_not_of(' '), line->size()));
      const std::size_t end = std::min(line->find_first_of(ends), line->size());
      row.cells.push_back(text_cell(name, std::string(trim(line->substr(0, end), ", "))));
      line->remove_prefix(std::min(end + 1, line->size()));
    }
    row.cells.push_back(text_cell("text", std::string(trim(*line))));
    return row;
  }

 private:
  LineReader lines_;
};

}  // namespace

std::unique_ptr<Stream<Row>> read_text_files(std::vector<Source> files, Reading& reading) {
  return std::make_unique<TextFiles>(std::move(files), reading);
}

std::unique_ptr<Stream<Row>> read_text_lines(const Source& source, Reading& reading) {
  return std::make_unique<TextLines>(source, reading);
}

std::unique_ptr<Stream<Row>> read_mallet_lines(const Source& source, Reading& reading) {
  return std::make_unique<MalletLines>(source, reading);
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

bool looks_like_html(std::string_view start) {
  const std::string lower = ascii_lower(trim_spaces(start.substr(0, 200)));
  return lower.starts_with("<!doctype html") || lower.starts_with("<html");
}

}  // namespace topicsmith
