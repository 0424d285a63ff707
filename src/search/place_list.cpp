#include "topicsmith/search/place_list.h"

#include "topicsmith/base/error.h"
#include "topicsmith/base/number_codes.h"

namespace topicsmith {

PlaceLayout::PlaceLayout(std::uint64_t count, std::uint64_t total)
    : low_bits(static_cast<unsigned>(std::bit_width(std::max<std::uint64_t>(total / count, 1))) - 1),
      skips((static_cast<std::uint64_t>(std::bit_width(count)) + 6) / 7),
      lows(skips + 4 * ((total >> low_bits) / kSkipStep)),
      highs(lows + (count * low_bits + 7) / 8),
      bytes(highs + (count + (total >> low_bits) + 7) / 8) {}

PlaceWriter::PlaceWriter(std::span<char> buffer, std::uint64_t start, std::uint64_t count, std::uint64_t total) {
  if (count >> 32 > 0) throw Error("a word that occurs more than 2^32 times cannot be indexed");
  const PlaceLayout layout(count, total);
  std::string size;
  put_number(count, size);
  size.copy(&buffer[start], size.size());
  low_ = 8 * (start + layout.lows);
  high_ = 8 * (start + layout.highs);
  low_bits_ = layout.low_bits;
}

void PlaceWriter::finish(std::span<char> list, std::uint64_t total) {
  PlaceReader reader({list.data(), list.size()}, total);
  const PlaceLayout layout(reader.size(), total);
  std::uint32_t before = 0;
  for (std::uint64_t at = layout.skips, step = 1; at < layout.lows; at += sizeof before, ++step) {
    reader.take_below((step * PlaceLayout::kSkipStep) << layout.low_bits, [&](std::uint64_t /*place*/) { ++before; });
    std::memcpy(&list[at], &before, sizeof before);
  }
}

PlaceReader::PlaceReader(std::string_view list, std::uint64_t total) {
  size_ = CodeReader(list).number();
  const PlaceLayout layout(size_, total);
  skips_ = list.data() + layout.skips;
  steps_ = (layout.lows - layout.skips) / 4;
  lows_ = list.data() + layout.lows;
  highs_ = list.data() + layout.highs;
  word_ = load_word(highs_);
  low_bits_ = layout.low_bits;
}

}  // namespace topicsmith
