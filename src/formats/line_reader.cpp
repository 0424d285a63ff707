#include "topicsmith/formats/line_reader.h"

#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr unsigned kReadBytes = 1U << 18;

}  // namespace

LineReader::LineReader(const std::string& path, const std::string& encoding, const Context& context)
    : context_(context.silent()),
      place_{path == "-" ? "standard input" : path},
      file_(nullptr, gzclose),
      decoder_(encoding),
      bytes_(kReadBytes, '\0') {
  file_.reset(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"));
  if (!file_) throw InputError(place_, std::generic_category().message(errno));
  gzbuffer(file_.get(), kReadBytes / 4);
}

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

std::uint64_t LineReader::bytes_read() const {
  return static_cast<std::uint64_t>(std::max<z_off_t>(gzoffset(file_.get()), 0));
}

std::optional<std::string_view> LineReader::take_line() {
  const auto fail = [&](std::string_view cause) { throw InputError({place_.file, place_.line + 1}, cause); };
  std::size_t end = text_.find('\n', position_);
  while (end == std::string::npos && !ended_) {
    if (undecodable_) {
      fail(fmt::format("these bytes are not {}. Name the file's encoding with --encoding, such as cp1251 or cp1252",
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
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

void LineReader::fill() {
  context_.check();
  const int count = gzread(file_.get(), bytes_.data(), kReadBytes);
  const int system_error = errno;
  context_.check();  // a signal may be what ended the read
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) throw InputError({place_.file}, std::generic_category().message(system_error));
  if (status != Z_OK) throw InputError({place_.file}, "the gzip data is cut short or damaged. Copy the file again");
  const bool last = count == 0;
  undecodable_ = !decoder_.decode({bytes_.data(), static_cast<std::size_t>(count)}, last, text_);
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
