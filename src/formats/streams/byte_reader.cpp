#include "topicsmith/formats/streams/byte_reader.h"

#include <zlib.h>

#include <algorithm>
#include <new>
#include <utility>

#include "topicsmith/base/scratch.h"
#include "topicsmith/base/system/random_access_file.h"
#include "topicsmith/formats/streams/archive.h"

namespace topicsmith {
namespace {

class CountedBytes : public ByteStream {
 public:
  CountedBytes(std::unique_ptr<ByteStream> bytes, std::uint64_t& count)
      : first(bytes->next().value_or("")), bytes_(std::move(bytes)), count_(count) {}

  std::optional<std::string_view> next() override {
    const auto piece = first.empty() ? bytes_->next() : std::exchange(first, {});
    if (piece) count_ += piece->size();
    return piece;
  }

  std::string_view first;  // until it is given

 private:
  std::unique_ptr<ByteStream> bytes_;
  std::uint64_t& count_;
};

bool is_other_compression(std::string_view start) {
  const bool is_zstd = start.starts_with("\x28\xb5\x2f\xfd") || start.starts_with("\x50\x2a\x4d\x18");  // or pzstd's
  const bool is_bzip2 = start.starts_with("BZh") && start.find("1AY&SY") == 4;
  return is_zstd || is_bzip2 || start.starts_with("\3757zXZ");
}

/// libarchive skips gzip's checksum, and zlib's gzread takes a damaged member's header for the end of the file.
class GzipBytes : public ByteStream {
 public:
  GzipBytes(ByteStream& packed, std::string name) : packed_(packed), name_(std::move(name)) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  GzipBytes(const GzipBytes&) = delete;
  GzipBytes& operator=(const GzipBytes&) = delete;
  ~GzipBytes() override { inflateEnd(&stream_); }

  std::optional<std::string_view> next() override {
    stream_.next_out = reinterpret_cast<Bytef*>(output_.data());
    stream_.avail_out = kPieceBytes;
    while (stream_.avail_out > 0) {
      if (pending_.empty()) pending_ = packed_.next().value_or("");
      if (between_members_) {
        if (pending_.empty()) break;
        pending_.remove_prefix(std::min(pending_.find_first_not_of('\0'), pending_.size()));  // padding
        if (pending_.empty()) continue;
        inflateReset(&stream_);
      }
      stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(pending_.data()));
      stream_.avail_in = static_cast<uInt>(pending_.size());
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) {
        throw InputError({name_}, "the gzip data is cut short or damaged. Copy the file again");
      }
      pending_.remove_prefix(pending_.size() - stream_.avail_in);
      between_members_ = status == Z_STREAM_END;
    }
    if (stream_.avail_out == kPieceBytes) return std::nullopt;
    return std::string_view(output_.data(), kPieceBytes - stream_.avail_out);
  }

 private:
  ByteStream& packed_;
  std::string name_;
  z_stream stream_{};
  std::string_view pending_;
  std::string output_ = std::string(kPieceBytes, '\0');
  bool between_members_ = false;
};

}  // namespace

void refuse_overpacked(const std::string& name) {
  throw InputError({name},
                   "over 256 MB of it unpack from a hundredth of that size, which is past the limit. If it is "
                   "real text, unpack it first");
}

ByteReader::ByteReader(const Source& source, Reading& reading) : name_(source.name), reading_(reading) {
  auto stored = std::make_unique<CountedBytes>(source.open(), reading.bytes);
  const std::string_view start = stored->first;
  stored_ = std::move(stored);
  if (start.starts_with("\x1f\x8b")) {
    unpacked_ = std::make_unique<GzipBytes>(*stored_, name_);
  } else if (is_other_compression(start)) {
    auto archive = std::make_unique<Archive>(*stored_, name_, Archive::Kind::kCompressed);
    // An empty stream has no entry.
    unpacked_ = archive->next_entry() ? std::move(archive) : stream_of(0, {});
  }
}

std::optional<std::string_view> ByteReader::read() {
  reading_.context.check();
  if (!unpacked_) return stored_->next();
  if (!ahead_.empty()) ahead_.pop_front();
  if (ahead_.empty()) {
    // Unpacking runs ahead while the ratio is suspect, so a bomb is refused before any of it is parsed.
    const std::uint64_t start = reading_.bytes;
    for (std::uint64_t held = 0; held >= kMaxPackingRatio * (reading_.bytes - start);) {
      if (held > kMaxItemBytes) refuse_overpacked(name_);
      const auto piece = unpacked_->next();
      if (!piece) break;
      held += ahead_.emplace_back(*piece).size();
    }
  }
  if (ahead_.empty()) return std::nullopt;
  return ahead_.front();
}

std::optional<std::string_view> ByteReader::next() { return peeked_ ? std::exchange(peeked_, {}) : read(); }

std::string_view ByteReader::peek() {
  peeked_ = next();
  return peeked_.value_or("");
}

std::string ByteReader::rest() {
  std::string bytes;
  while (const auto piece = next()) {
    if (bytes.size() + piece->size() > kMaxItemBytes) throw InputError({name_}, "it is over the limit of 256 MB");
    bytes += *piece;
  }
  return bytes;
}

Source seekable(const Source& file, Reading& reading) {
  ByteReader bytes(file, reading);
  if (file.read_at && !bytes.is_packed()) return file;
  if (file.on_disk && !bytes.is_packed()) {
    const auto disk = std::make_shared<RandomAccessFile>(file.name);
    return stored_source(file, disk->size(), [disk](std::uint64_t at, std::span<char> to) { disk->read(at, to); });
  }
  const auto copy = std::make_shared<Scratch>(reading.options.scratch_folder);
  while (const auto piece = bytes.next()) copy->append(*piece);
  return stored_source(file, copy->size(), [copy](std::uint64_t at, std::span<char> to) { copy->read(at, to); });
}

}  // namespace topicsmith
