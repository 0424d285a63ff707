#include "topicsmith/formats/bigartm/framing.h"

#include <cstring>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/byte_reader.h"

namespace topicsmith {

std::optional<Framing> framing_of(std::string_view start) {
  if (start.size() < 6 || start[0] != 0) return std::nullopt;
  // A dictionary's first message is under 128 MB, and every message starts with the tag of a string.
  const auto is_tag = [](char c) { return c == '\x0A' || c == '\x12'; };
  if (static_cast<unsigned char>(start[4]) < 8 && is_tag(start[5])) return Framing::kDictionary;
  const std::size_t end = start.find_first_not_of("0123456789", 1);
  return end > 1 && end < start.size() && start[end] == '\x0A' ? std::optional(Framing::kModel) : std::nullopt;
}

void for_each_message(const Source& source, Framing framing, Reading& reading, FunctionRef<void(const Message&)> read) {
  constexpr std::uint64_t kMaxMessageBytes = std::uint64_t{1} << 30;  // BigARTM cuts a model at 100 × 2^20 cells
  const SourceLine place{source.name};
  const Message file("", place);
  ByteReader bytes(source, reading);
  std::string buffer;
  const auto hold = [&](std::size_t size) {
    while (buffer.size() < size && !bytes.peek().empty()) buffer += *bytes.next();
    return buffer.size() >= size;
  };
  file.require(hold(1) && buffer[0] == 0, "it does not start with a zero byte");
  std::size_t position = 1;
  while (hold(position + 1)) {
    std::uint64_t size = 0;
    hold(position + 20);
    const std::string_view rest = std::string_view(buffer).substr(position, 20);
    if (framing == Framing::kDictionary) {
      file.require(rest.size() >= 4, "a length is cut");
      std::memcpy(&size, rest.data(), 4);
      position += 4;
    } else {
      const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
      size = parse_count(digits).value_or(0);
      position += digits.size();
    }
    file.require(size > 0 && size <= kMaxMessageBytes, "a message's length is not from 1 byte to 1 GB");
    file.require(hold(position + size), "the last message is not whole");
    read(Message(std::string_view(buffer).substr(position, size), place));
    position += size;
    if (position > kPieceBytes) buffer.erase(0, std::exchange(position, 0));
  }
}

}  // namespace topicsmith
