#include "topicsmith/base/checked_file.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "topicsmith/base/checked_footer.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/base/raw_bytes.h"

namespace topicsmith {
namespace {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

// A read of a few bytes checks a whole chunk, and a search makes thousands of those far apart.
constexpr unsigned kChunkBits = 12;
constexpr std::size_t kChunkBytes = std::size_t{1} << kChunkBits;
constexpr std::uint64_t kMagic = 0x32'48'54'49'4d'53'50'54;       // "TPSMITH2"
constexpr std::uint64_t kOlderMagic = 0x31'48'54'49'4d'53'50'54;  // "TPSMITH1", of formats 1 and 2

// What is written in such pieces Linux can cache in huge pages, so that one fault maps 2 MiB of the file.
constexpr std::size_t kBufferBytes = std::size_t{1} << 21;

struct Footer {
  std::uint64_t payload_bytes;
  std::uint64_t checksum;  // of the chunks' checksums, seeded with payload_bytes
  std::uint64_t magic;

  [[nodiscard]] bool is_ours() const { return magic == kMagic || magic == kOlderMagic; }
};

template <class T>
T load(std::string_view bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, &bytes[offset], sizeof(T));
  return value;
}

/// Owners check that their files are there before they open them, so one that is gone by now was not lost by damage.
MappedFile map_file(const std::filesystem::path& path) {
  try {
    return MappedFile(path);
  } catch (const Error&) {
    if (std::filesystem::exists(path)) throw;
    throw Error(path.native() + " was removed or pruned while this command was opening it. Run the command again");
  }
}

}  // namespace

std::optional<std::uint64_t> checksum_in_footer(const std::filesystem::path& path) {
  Footer footer{};
  try {
    const RandomAccessFile file(path);
    if (file.size() >= sizeof footer) file.read(file.size() - sizeof footer, writable_bytes(std::span(&footer, 1)));
  } catch (const InputError&) {
    return std::nullopt;
  }
  return footer.is_ours() ? std::optional(footer.checksum) : std::nullopt;
}

CheckedWriter::CheckedWriter(const std::filesystem::path& path) : file_(path, File::Mode::kCreate) {}

void CheckedWriter::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t taken = std::min(bytes.size(), kBufferBytes - buffer_.size());
    buffer_.append(bytes.substr(0, taken));
    bytes.remove_prefix(taken);
    if (buffer_.size() == kBufferBytes) flush();
  }
}

void CheckedWriter::flush() {
  for (std::size_t at = 0; at < buffer_.size(); at += kChunkBytes)
    checksums_.push_back(hash_bytes(std::string_view(buffer_).substr(at, kChunkBytes)));
  file_.write(buffer_);
  size_ += buffer_.size();
  buffer_.clear();
}

void CheckedWriter::finish() {
  if (!buffer_.empty()) flush();
  const std::string_view table = raw_bytes(checksums_);
  const Footer footer{size_, hash_bytes(table, size_), kMagic};
  file_.write(table);
  file_.write(raw_bytes(std::span(&footer, 1)));
  file_.start_sync();
}

CheckedFile::CheckedFile(std::filesystem::path path) : path_(std::move(path)), mapping_(map_file(path_)) {
  const std::string_view bytes = mapping_.bytes();
  const Footer footer = bytes.size() < sizeof(Footer) ? Footer{} : load<Footer>(bytes, bytes.size() - sizeof(Footer));
  size_ = footer.payload_bytes;
  checksum_ = footer.checksum;
  const auto refuse = [&] { throw DamageError(path_.native(), "it is cut short or its end is altered"); };
  if (!footer.is_ours() || size_ > bytes.size() - sizeof(Footer)) refuse();
  // The number of checksums tells the size of a chunk.
  const std::uint64_t chunks = (bytes.size() - sizeof(Footer) - size_) / 8;
  const auto chunks_of = [&](unsigned bits) { return size_ == 0 ? 0 : ((size_ - 1) >> bits) + 1; };
  for (chunk_bits_ = kChunkBits; chunks_of(chunk_bits_) > std::max<std::uint64_t>(chunks, 1);) ++chunk_bits_;
  if (size_ + chunks_of(chunk_bits_) * 8 + sizeof(Footer) != bytes.size()) refuse();
  if (hash_bytes(bytes.substr(size_, chunks * 8), size_) != checksum_) {
    throw DamageError(path_.native(), "its checksums are altered");
  }
  checked_ = std::vector<std::atomic<bool>>(chunks);
  constexpr std::uint64_t kLargeBytes = 16 << 20;
  constexpr int kPeeks = 4096;  // a process that reads more will read the same pages again
  if (size_ < kLargeBytes || chunk_bits_ != kChunkBits) return;
  try {
    unmapped_ = std::make_unique<const RandomAccessFile>(path_);
    peeks_left_ = kPeeks;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the mapping serves
  }
}

bool CheckedFile::matches(std::uint64_t chunk, std::string_view bytes) const {
  return hash_bytes(bytes.substr(0, std::size_t{1} << chunk_bits_)) ==
         load<std::uint64_t>(mapping_.bytes(), size_ + chunk * 8);
}

// Whatever is amiss is left to read(), which names it.
std::string_view CheckedFile::copy_out(std::uint64_t offset, std::uint64_t bytes) const {
  alignas(64) thread_local std::array<char, 2 * kChunkBytes> copy;
  if (bytes == 0 || bytes > kChunkBytes || offset > size_ - bytes) return read(offset, bytes);
  peeks_left_.fetch_sub(1, std::memory_order_relaxed);
  const std::uint64_t first = offset / kChunkBytes * kChunkBytes;
  const std::uint64_t end = std::min(size_, (offset + bytes + kChunkBytes - 1) / kChunkBytes * kChunkBytes);
  try {
    unmapped_->read(first, {copy.data(), end - first});
  } catch (const InputError&) {
    return read(offset, bytes);
  }
  const std::string_view chunks(copy.data(), end - first);
  for (std::size_t at = 0; at < chunks.size(); at += kChunkBytes) {
    if (!matches((first + at) / kChunkBytes, chunks.substr(at))) return read(offset, bytes);
  }
  return chunks.substr(offset - first, bytes);
}

void CheckedFile::check(std::uint64_t offset, std::uint64_t bytes) const {
  if (offset > size_ || bytes > size_ - offset) throw DamageError(path_.native(), "it is shorter than its index says");
  if (bytes == 0 || is_all_checked_.load(std::memory_order_relaxed)) return;
  const std::string_view payload = mapping_.bytes().substr(0, size_);
  for (std::uint64_t chunk = offset >> chunk_bits_; chunk << chunk_bits_ < offset + bytes; ++chunk) {
    if (checked_[chunk].load(std::memory_order_relaxed)) continue;
    if (!matches(chunk, payload.substr(chunk << chunk_bits_))) {
      throw DamageError(path_.native(), "its content does not match its checksum");
    }
    checked_[chunk].store(true, std::memory_order_relaxed);
  }
  if (bytes == size_) is_all_checked_.store(true, std::memory_order_relaxed);
}

void CheckedFile::verify(const Context& context) const {
  parallel_for(context, {0, size_}, 2 * kBufferBytes, [&](Range bytes) { (void)read(bytes.begin, bytes.size()); });
}

}  // namespace topicsmith
