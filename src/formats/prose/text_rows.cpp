#include "topicsmith/formats/prose/text_rows.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/format_table.h"
#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/line_reader.h"

namespace topicsmith {
namespace {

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

std::unique_ptr<Stream<Row>> read_text_lines(const Source& source, Reading& reading) {
  return std::make_unique<TextLines>(source, reading);
}

Page read_plain_file(const Source& file, std::string_view /*start*/, Reading& reading) {
  std::string text = read_text(file, reading);
  text.resize(text.find_last_not_of(kWhitespace) + 1);
  return {"", std::move(text)};
}

Page read_markdown_file(const Source& file, std::string_view /*start*/, Reading& reading) {
  return read_markdown(read_text(file, reading), {file.name});
}

bool is_surely_one_document(const FileStart& start) {
  const DocumentFormat* format = find_document_format(start.file, start.bytes);
  if (format != nullptr && format->is_binary) return true;
  if (start.options.format) return start.options.format == InputFormat::kText;
  format = find_document_format(start.file, start.trimmed);  // decoded
  return format != nullptr && format->sniff != nullptr;
}

bool is_named_as_document(const FileStart& start) {
  return find_document_format(start.file) != nullptr && !is_one_of(start.file.extension(), kPlainExtensions);
}

}  // namespace topicsmith
