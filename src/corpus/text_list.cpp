#include "topicsmith/corpus/text_list.h"

#include <zstd.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <new>
#include <ranges>

#include "topicsmith/base/error.h"
#include "topicsmith/base/hash.h"

namespace topicsmith {
namespace {

// One row out of order costs its whole block. Blocks twice as long would save under a twentieth of the bytes.
constexpr std::size_t kTextBlockBytes = std::size_t{8} << 10;
constexpr std::size_t kKeptTextBlocks = 8192;
constexpr int kZstdLevel = 1;

std::filesystem::path compressed_path(const std::filesystem::path& path) { return with_ending(path, ".zst"); }
std::filesystem::path blocks_path(const std::filesystem::path& path) { return with_ending(path, ".blocks"); }

std::uint64_t next_list_serial() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

/// This thread's context.
template <auto kCreate, auto kFree>
auto* zstd_context() {
  using State = std::remove_pointer_t<decltype(kCreate())>;
  thread_local std::unique_ptr<State, decltype(kFree)> state(nullptr, kFree);
  if (!state) state.reset(kCreate());
  if (!state) throw std::bad_alloc();
  return state.get();
}

std::string decompress_block(std::span<const char> frame, std::size_t size) {
  std::string text(size, '\0');
  if (ZSTD_decompressDCtx(zstd_context<ZSTD_createDCtx, ZSTD_freeDCtx>(), text.data(), size, frame.data(),
                          frame.size()) != size)
    throw DamageError("a block of stored text", "it cannot be decompressed");
  return text;
}

}  // namespace

void TextBatch::compress() {
  const std::size_t blocks = (text_.size() + kTextBlockBytes - 1) / kTextBlockBytes;
  std::string frame(blocks == 0 ? 0 : ZSTD_compressBound(kTextBlockBytes), '\0');
  for (std::size_t block = 1, begin = 0; block <= blocks; ++block) {
    const std::size_t end = text_.size() * block / blocks;
    const std::size_t size = ZSTD_compressCCtx(zstd_context<ZSTD_createCCtx, ZSTD_freeCCtx>(), frame.data(),
                                               frame.size(), &text_[begin], end - begin, kZstdLevel);
    if (ZSTD_isError(size) != 0) throw Error(std::string("cannot compress the texts: ") + ZSTD_getErrorName(size));
    block_ends_.push_back({end, compressed_.append(frame, 0, size).size()});
    begin = end;
  }
  std::string().swap(text_);
}

TextListWriter::TextListWriter(const std::filesystem::path& path)
    : compressed_(compressed_path(path)), block_ends_(blocks_path(path)), row_ends_(ends_path(path)) {}

void TextListWriter::add(const TextBatch& batch) {
  const TextBlockEnd start = end_;
  compressed_.append(batch.compressed_);
  for (const std::uint64_t end : batch.row_ends_) row_ends_.add(start.text + end);
  for (const auto [text, compressed] : batch.block_ends_)
    block_ends_.add(end_ = {start.text + text, start.compressed + compressed});
}

void TextListWriter::finish() {
  compressed_.finish();
  block_ends_.finish();
  row_ends_.finish();
}

struct TextList::Block {
  std::uint64_t list = 0;
  std::uint64_t begin = 0;
  std::string text;

  [[nodiscard]] bool holds(std::uint64_t serial, std::uint64_t byte) const {
    return list == serial && byte - begin < text.size();
  }
};

TextList::TextList(const std::filesystem::path& path)
    : block_ends_(std::filesystem::exists(path) ? std::nullopt
                                                : std::optional(Column<TextBlockEnd>(blocks_path(path)))),
      bytes_(block_ends_ ? compressed_path(path) : path),
      row_ends_(ends_path(path)),
      serial_(next_list_serial()) {}

bool TextList::is_at(const std::filesystem::path& path) { return std::filesystem::exists(ends_path(path)); }

std::string TextList::prefix(std::uint64_t row, std::uint64_t bytes) const {
  if (bytes == 0) return {};
  const std::uint64_t first = start(row);
  if (!block_ends_) return std::string(as_text(bytes_.slice(first, bytes)));
  std::string text;
  text.reserve(bytes);
  while (text.size() < bytes) {
    const Block& block = block_with(first + text.size());
    text.append(block.text, first + text.size() - block.begin, bytes - text.size());
  }
  return text;
}

const TextList::Block& TextList::block_with(std::uint64_t byte) const {
  struct Kept {
    std::mutex mutex;
    std::shared_ptr<const Block> block;
  };
  static std::vector<Kept> kept(kKeptTextBlocks);
  thread_local std::shared_ptr<const Block> last;
  if (last && last->holds(serial_, byte)) return *last;

  const Column<TextBlockEnd>& ends = block_ends_.value();
  const auto numbers = std::views::iota(std::size_t{0}, std::size_t{ends.size()});
  const std::size_t number =
      *std::ranges::partition_point(numbers, [&](std::size_t i) { return ends[i].text <= byte; });
  Kept& place = kept[(Random(serial_).next() + number) % kept.size()];
  const std::scoped_lock lock(place.mutex);
  if (!place.block || !place.block->holds(serial_, byte)) {
    const TextBlockEnd begin = number == 0 ? TextBlockEnd() : ends[number - 1];
    const TextBlockEnd end = ends[number];
    const std::span<const char> frame = bytes_.slice(begin.compressed, end.compressed - begin.compressed);
    place.block =
        std::make_shared<const Block>(Block{serial_, begin.text, decompress_block(frame, end.text - begin.text)});
  }
  last = place.block;
  return *last;
}

void TextList::release() const {
  bytes_.release();
  row_ends_.release();
}

}  // namespace topicsmith
