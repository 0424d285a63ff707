#include "topicsmith/formats/line_reader.h"

#include <fmt/core.h>

#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {

LineReader::LineReader(const std::string& path, const std::string& encoding, const Context& context)
    : bytes_(path, context), place_{bytes_.name()}, decoder_(encoding) {}

std::optional<std::string_view> LineReader::next() {
  const std::optional<std::string_view> line = peek();
  peeked_.reset();
  return line;
}

std::optional<std::string_view> LineReader::peek() {
  while (!peeked_ || trim(*peeked_).empty()) {
    peeked_ = take_line();
    if (!peeked_) break;
  }
  return peeked_;
}

std::optional<std::string_view> LineReader::take_line() {
  const auto fail = [&](std::string_view cause) { throw InputError({place_.file, place_.line + 1}, cause); };
  std::size_t end = text_.find('\n', position_);
  while (end == std::string::npos && !ended_) {
    if (undecodable_) {
      fail(fmt::format("these bytes are not {}. If the file is text, name its encoding with --encoding, such as cp1251",
                       decoder_.encoding()));
    }
    text_.erase(0, std::exchange(position_, 0));
    const std::size_t searched = text_.size();
    if (searched > kMaxLineBytes) fail("the line is longer than 256 MB. Split the document");
    fill();
    end = text_.find('\n', searched);
  }
  if (position_ >= text_.size()) return std::nullopt;
  std::string_view line = std::string_view(text_).substr(position_, end - position_);
  position_ += line.size() + 1;
  if (line.find('\0') != std::string_view::npos) {
    fail("there are zero bytes, so this is not text. If it is UTF-16, add --encoding utf-16le");
  }
  ++place_.line;
  if (line.starts_with("\uFEFF")) line.remove_prefix(3);  // from files that were joined
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

void LineReader::fill() {
  const std::string_view bytes = bytes_.next();
  const bool last = bytes.empty();
  undecodable_ = !decoder_.decode(bytes, last, text_);
  ended_ = last && !undecodable_;
}

std::string read_text_file(const std::string& path, const std::string& encoding, const Context& context) {
  LineReader reader(path, encoding, context);
  std::string text;
  std::uint64_t last_line = 0;
  while (const auto line = reader.next()) {
    if (text.size() + line->size() > kMaxLineBytes) throw InputError(reader.place(), "the text is longer than 256 MB");
    text.append(reader.place().line - std::exchange(last_line, reader.place().line) - 1, '\n');  // the blank ones
    text.append(*line).append(1, '\n');
  }
  return text;
}

}  // namespace topicsmith
