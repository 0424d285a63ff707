#include "topicsmith/formats/streams/line_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"

namespace topicsmith {
namespace {

/// UTF-16 has zero bytes, and ISO-2022-JP has this escape.
bool is_plain_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](char c) { return c != 0 && is_ascii(c); }) &&
         bytes.find("\x1b$") == std::string_view::npos;
}

/// By most of what is not ASCII, so that one bad byte is still reported, and does not garble all the rest.
bool is_mostly_utf8(std::string_view bytes) {
  std::int64_t lead = 0;
  for_each_character(bytes, [&](std::string_view /*its bytes*/, std::int32_t character) {
    if (character >= 0x80) ++lead;
    if (character <= 0) --lead;
  });
  return lead > 0;
}

}  // namespace

LineReader::LineReader(const Source& source, Reading& reading)
    : reading_(reading),
      bytes_(source, reading),
      place_{source.name},
      decoder_(std::make_unique<Decoder>(reading.options.encoding.value_or("utf-8"))),
      may_be_usual_(!reading.options.encoding && reading.options.usual.encoding) {
  fill();
  // Excel for Mac ends rows with CR, and lines within a cell with LF.

  ends_with_cr_ = text_.find('\r') < text_.find('\n') && text_.find("\r\n") == std::string::npos;
  if (ends_with_cr_) std::ranges::replace(text_, '\r', '\n');
}

std::string_view LineReader::head_lines() const { return ended_ ? head() : head().substr(0, text_.rfind('\n')); }

std::optional<std::string_view> LineReader::next() {
  auto line = next_item([](std::string_view piece) {
    const std::size_t end = piece.find('\n');
    return end == std::string_view::npos ? end : end + 1;
  });
  if (!line) return line;
  if (line->starts_with("\uFEFF")) line->remove_prefix(3);  // from files that were joined
  while (line->ends_with('\n') || line->ends_with('\r')) line->remove_suffix(1);
  return line;
}

std::optional<std::string_view> LineReader::next_filled() {
  auto line = next();
  while (line && trim(*line).empty()) line = next();
  return line;
}

std::optional<std::string_view> LineReader::next_item(FunctionRef<std::size_t(std::string_view)> find_end) {
  place_.line = next_line_;
  const auto fail_at = [&](std::size_t offset, std::string_view cause) {
    const std::string_view before = std::string_view(text_).substr(position_, offset);
    throw InputError({place_.file, place_.line + std::ranges::count(before, '\n')}, cause);
  };
  std::size_t size = 0;
  while (true) {
    const std::string_view piece = std::string_view(text_).substr(position_ + size);
    const std::size_t end = find_end(piece);
    if (const std::size_t zero = piece.substr(0, end).find('\0'); zero != std::string_view::npos) {
      fail_at(size + zero, "there are zero bytes, so this is not text. If it is UTF-16, add ‹encoding=utf-16le›");
    }
    size += std::min(end, piece.size());
    if (size > kMaxItemBytes) fail_at(0, "the line or record is over the limit of 256 MB. Split the document");
    if (end != std::string_view::npos || ended_) break;
    if (undecodable_ && decoder_->lacks_byte_order()) {
      const std::string name = decoder_->encoding().ends_with("32") ? "utf-32" : "utf-16";
      fail_at(size, fmt::format("it has no byte-order mark, so say which order it is in: ‹encoding={0}le›, as Windows "
                                "writes, or ‹encoding={0}be›",
                                name));
    }
    if (undecodable_) {
      fail_at(size, fmt::format("these bytes are not {}. If the file is text, name its encoding with ‹encoding›, such "
                                "as cp1251 or cp1252",
                                decoder_->encoding()));
    }
    text_.erase(0, std::exchange(position_, 0));
    if (size > kMaxItemBytes / 8) text_.reserve(kMaxItemBytes + 8 * kPieceBytes);  // doubling would overshoot
    fill();
  }
  if (size == 0) return std::nullopt;
  const std::string_view item = std::string_view(text_).substr(std::exchange(position_, position_ + size), size);
  for (std::size_t at = item.find('\n'); at != std::string_view::npos; at = item.find('\n', at + 1)) ++next_line_;
  return item;
}

void LineReader::fill() {
  const std::string_view bytes = bytes_.next().value_or("");
  const bool last = bytes.size() < kPieceBytes;
  const auto start = std::ssize(text_);
  if (may_be_usual_ && !is_plain_ascii(bytes)) settle_encoding(bytes);
  undecodable_ = !decoder_->decode(bytes, last, text_);
  ended_ = last && !undecodable_;
  if (ends_with_cr_) std::replace(text_.begin() + start, text_.end(), '\r', '\n');
}

void LineReader::settle_encoding(std::string_view bytes) {
  may_be_usual_ = false;
  const bool is_marked = bytes.starts_with("\uFEFF") || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  if (is_marked || is_mostly_utf8(bytes)) return;
  decoder_ = std::make_unique<Decoder>(reading_.options.usual.encoding.value());
  reading_.note_usual("text that is not UTF-8 is read as " + decoder_->encoding(), "‹encoding› names another");
}

std::string read_text(const Source& source, Reading& reading) {
  LineReader lines(source, reading);
  std::string text;
  while (const auto line = lines.next()) {
    if (text.size() + line->size() >= kMaxItemBytes) {
      throw InputError({source.name}, "the text is over the limit of 256 MB. Split it, or read it with ‹format=lines›");
    }
    text.append(*line).append(1, '\n');
  }
  return text;
}

}  // namespace topicsmith
