#include "topicsmith/base/checked_file.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "topicsmith/base/checked_footer.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/base/system/random_access_file.h"

namespace topicsmith {
namespace {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

constexpr std::size_t kChunkBytes = std::size_t{1} << 18;
constexpr std::uint64_t kMagic = 0x31'48'54'49'4d'53'50'54;  // "TPSMITH1"

struct Footer {
  std::uint64_t payload_bytes;
  std::uint64_t checksum;  // of the chunks' checksums, seeded with payload_bytes
  std::uint64_t magic;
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
    if (file.size() >= sizeof footer)
      file.read(file.size() - sizeof footer, {reinterpret_cast<char*>(&footer), sizeof footer});
  } catch (const InputError&) {
    return std::nullopt;
  }
  return footer.magic == kMagic ? std::optional(footer.checksum) : std::nullopt;
}

CheckedWriter::CheckedWriter(const std::filesystem::path& path) : file_(path, File::Mode::kCreate) {}

void CheckedWriter::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t taken = std::min(bytes.size(), kChunkBytes - chunk_.size());
    chunk_.append(bytes.substr(0, taken));
    bytes.remove_prefix(taken);
    if (chunk_.size() == kChunkBytes) flush();
  }
}

void CheckedWriter::flush() {
  checksums_.push_back(hash_bytes(chunk_));
  file_.write(chunk_);
  size_ += chunk_.size();
  chunk_.clear();
}

void CheckedWriter::finish() {
  if (!chunk_.empty()) flush();
  const std::string_view table(reinterpret_cast<const char*>(checksums_.data()), checksums_.size() * 8);
  const Footer footer{size_, hash_bytes(table, size_), kMagic};
  file_.write(table);
  file_.write({reinterpret_cast<const char*>(&footer), sizeof footer});
  file_.start_sync();
}

CheckedFile::CheckedFile(std::filesystem::path path) : path_(std::move(path)), mapping_(map_file(path_)) {
  const std::string_view bytes = mapping_.bytes();
  const Footer footer = bytes.size() < sizeof(Footer) ? Footer{} : load<Footer>(bytes, bytes.size() - sizeof(Footer));
  size_ = footer.payload_bytes;
  checksum_ = footer.checksum;
  const std::uint64_t chunks = (size_ + kChunkBytes - 1) / kChunkBytes;
  if (footer.magic != kMagic || size_ > bytes.size() || size_ + chunks * 8 + sizeof(Footer) != bytes.size()) {
    throw DamageError(path_.native(), "it is cut short or its end is altered");
  }
  if (hash_bytes(bytes.substr(size_, chunks * 8), size_) != checksum_) {
    throw DamageError(path_.native(), "its checksums are altered");
  }
  checked_ = std::vector<std::atomic<bool>>(chunks);
}

std::string_view CheckedFile::read(std::uint64_t offset, std::uint64_t bytes) const {
  if (offset > size_ || bytes > size_ - offset) throw DamageError(path_.native(), "it is shorter than its index says");
  const std::string_view payload = mapping_.bytes().substr(0, size_);
  for (std::uint64_t chunk = offset / kChunkBytes; chunk * kChunkBytes < offset + bytes; ++chunk) {
    if (checked_[chunk].load(std::memory_order_relaxed)) continue;
    if (hash_bytes(payload.substr(chunk * kChunkBytes, kChunkBytes)) !=
        load<std::uint64_t>(mapping_.bytes(), size_ + chunk * 8)) {
      throw DamageError(path_.native(), "its content does not match its checksum");
    }
    checked_[chunk].store(true, std::memory_order_relaxed);
  }
  return payload.substr(offset, bytes);
}

void CheckedFile::verify(const Context& context) const {
  parallel_for(context, {0, size_}, 16 * kChunkBytes, [&](Range bytes) { (void)read(bytes.begin, bytes.size()); });
}

}  // namespace topicsmith
