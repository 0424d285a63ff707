#include "topicsmith/search/postings.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "topicsmith/search/bits.h"

namespace topicsmith {

std::vector<char> pack_postings(std::span<const Posting> postings) {
  std::vector<char> packed;
  std::uint32_t next_document = 0;
  for (std::size_t first = 0; first < postings.size(); first += PostingReader::kBlock) {
    const auto block = postings.subspan(first, std::min(PostingReader::kBlock, postings.size() - first));
    const bool is_whole = std::ranges::all_of(block, [](const Posting& posting) {
      return posting.value >= 1 && posting.value < 0x1p24F &&
             posting.value == static_cast<float>(static_cast<int>(posting.value));
    });
    std::array<std::array<std::uint32_t, 2>, PostingReader::kBlock> codes;
    std::array<std::uint32_t, 2> all{0, is_whole ? 0 : ~0U};
    for (std::size_t i = 0; i < block.size(); ++i) {
      const auto [document, count] = block[i];
      codes[i] = {document - next_document,
                  is_whole ? static_cast<std::uint32_t>(count) - 1 : std::bit_cast<std::uint32_t>(count)};
      next_document = document + 1;
      all = {all[0] | codes[i][0], all[1] | codes[i][1]};
    }
    const std::array<std::size_t, 2> widths{static_cast<std::size_t>(std::bit_width(all[0])),
                                            static_cast<std::size_t>(std::bit_width(all[1]))};
    std::size_t bit = 8 * (packed.size() + 2);
    packed.insert(packed.end(), {static_cast<char>(widths[0]), static_cast<char>(widths[1])});
    packed.resize(packed.size() + block.size() * 8 + 8);
    for (std::size_t i = 0; i < 2 * block.size(); bit += widths[i++ % 2]) {
      const std::uint64_t word = load_word(&packed[bit / 8]) | (std::uint64_t{codes[i / 2][i % 2]} << (bit % 8));
      std::memcpy(&packed[bit / 8], &word, sizeof word);
    }
    packed.resize((bit + 7) / 8);
  }
  return packed;
}

std::span<Posting> PostingReader::next() {
  const std::size_t size = std::min(left_, kBlock);
  if (size == 0) return {};
  const std::size_t gap_bits = static_cast<unsigned char>(packed_[0]);
  const std::size_t count_bits = static_cast<unsigned char>(packed_[1]);
  const std::size_t bytes = (size * (gap_bits + count_bits) + 7) / 8;
  // A copy, since whole words are loaded past the block's end.
  std::array<char, 8 * kBlock + 8> bits;
  std::fill_n(&bits[packed_.copy(bits.data(), std::min(bytes, 8 * kBlock), 2)], 8, 0);
  const auto field = [&](std::size_t bit, std::size_t width) {
    return static_cast<std::uint32_t>((load_word(&bits[bit / 8]) >> (bit % 8)) & ((std::uint64_t{1} << width) - 1));
  };
  std::uint32_t document = next_document_ - 1;
  for (std::size_t i = 0, bit = 0; i < size; ++i, bit += gap_bits + count_bits) {
    document += field(bit, gap_bits) + 1;
    const std::uint32_t code = field(bit + gap_bits, count_bits);
    block_[i] = {document, count_bits == 32 ? std::bit_cast<float>(code) : static_cast<float>(code + 1)};
  }
  next_document_ = document + 1;
  packed_.remove_prefix(2 + bytes);
  left_ -= size;
  return std::span(block_).first(size);
}

}  // namespace topicsmith
