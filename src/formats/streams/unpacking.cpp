#include "topicsmith/formats/streams/unpacking.h"

#include <bzlib.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <new>
#include <span>
#include <utility>

// Not through libarchive, which skips gzip's checksum, takes a damaged later stream for the end of the file, and
// refuses zstd's long windows.
namespace topicsmith {
namespace {

enum class Unpacked : std::uint8_t { kSome, kStreamEnd, kDamaged };

/// A codec reads one stream. Its `step` takes bytes off the start of both `from` and `to`. This does so for the
/// libraries that follow zlib's ways.
int step_like_zlib(auto& stream, std::string_view& from, std::span<char>& to, const auto& call) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(from.data()));
  stream.avail_in = static_cast<unsigned>(from.size());
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(to.data());
  stream.avail_out = static_cast<unsigned>(to.size());
  const int status = call(&stream);
  from.remove_prefix(from.size() - stream.avail_in);
  to = to.last(stream.avail_out);
  return status;
}

Unpacked outcome_of(int status, int some, int stream_end) {
  if (status == stream_end) return Unpacked::kStreamEnd;
  return status == some ? Unpacked::kSome : Unpacked::kDamaged;
}

struct GzipCodec {
  static constexpr std::string_view kName = "gzip";
  GzipCodec() {
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  Unpacked step(std::string_view& from, std::span<char>& to) {
    return outcome_of(step_like_zlib(stream, from, to, [](z_stream* z) { return inflate(z, Z_NO_FLUSH); }), Z_OK,
                      Z_STREAM_END);
  }
  z_stream stream{};
  std::unique_ptr<z_stream, decltype(&inflateEnd)> owner{&stream, inflateEnd};
};

struct Bzip2Codec {
  static constexpr std::string_view kName = "bzip2";
  Bzip2Codec() {
    if (BZ2_bzDecompressInit(&stream, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  Unpacked step(std::string_view& from, std::span<char>& to) {
    return outcome_of(step_like_zlib(stream, from, to, BZ2_bzDecompress), BZ_OK, BZ_STREAM_END);
  }
  bz_stream stream{};
  std::unique_ptr<bz_stream, decltype(&BZ2_bzDecompressEnd)> owner{&stream, BZ2_bzDecompressEnd};
};

struct XzCodec {
  static constexpr std::string_view kName = "xz";
  XzCodec() {
    if (lzma_stream_decoder(&stream, UINT64_MAX, 0) != LZMA_OK) throw std::bad_alloc();
  }
  Unpacked step(std::string_view& from, std::span<char>& to) {
    return outcome_of(step_like_zlib(stream, from, to, [](lzma_stream* z) { return lzma_code(z, LZMA_RUN); }), LZMA_OK,
                      LZMA_STREAM_END);
  }
  lzma_stream stream{};
  std::unique_ptr<lzma_stream, void (*)(lzma_stream*)> owner{&stream, lzma_end};
};

struct ZstdCodec {
  static constexpr std::string_view kName = "zstd";
  ZstdCodec() {
    if (!stream) throw std::bad_alloc();
    // Reddit's dumps are made with --long=31. Of that window of 2 GB, only what is filled takes memory.
    ZSTD_DCtx_setParameter(stream.get(), ZSTD_d_windowLogMax, ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }
  Unpacked step(std::string_view& from, std::span<char>& to) const {
    ZSTD_inBuffer in{from.data(), from.size(), 0};
    ZSTD_outBuffer out{to.data(), to.size(), 0};
    const std::size_t left = ZSTD_decompressStream(stream.get(), &out, &in);
    if (ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_isError(left) != 0) return Unpacked::kDamaged;
    from.remove_prefix(in.pos);
    to = to.subspan(out.pos);
    return left == 0 ? Unpacked::kStreamEnd : Unpacked::kSome;
  }
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

template <class Codec>
class UnpackedBytes : public ByteStream {
 public:
  UnpackedBytes(ByteStream& packed, std::string name) : packed_(packed), name_(std::move(name)) {}

  std::optional<std::string_view> next() override {
    std::span<char> room(output_.get(), kPieceBytes);
    while (!room.empty()) {
      if (pending_.empty()) pending_ = packed_.next().value_or("");
      if (!codec_) {
        if (pending_.empty()) break;
        pending_.remove_prefix(std::min(pending_.find_first_not_of('\0'), pending_.size()));  // padding
        if (pending_.empty()) continue;
        codec_.emplace();
      }
      const std::size_t before = pending_.size() + room.size();
      const Unpacked step = codec_->step(pending_, room);
      if (step == Unpacked::kStreamEnd) {
        codec_.reset();
      } else if (step == Unpacked::kDamaged || pending_.size() + room.size() == before) {
        throw InputError({name_},
                         "the " + std::string(Codec::kName) + " data is cut short or damaged. Copy the file again");
      }
    }
    if (room.size() == kPieceBytes) return std::nullopt;
    return std::string_view(output_.get(), kPieceBytes - room.size());
  }

 private:
  ByteStream& packed_;
  std::string name_;
  std::optional<Codec> codec_;  // none between streams
  std::string_view pending_;
  std::unique_ptr<char[]> output_ = std::make_unique_for_overwrite<char[]>(kPieceBytes);
};

}  // namespace

std::unique_ptr<ByteStream> unpack(ByteStream& packed, std::string_view start, const std::string& name) {
  if (start.starts_with("\x1f\x8b")) return std::make_unique<UnpackedBytes<GzipCodec>>(packed, name);
  if (start.starts_with("\3757zXZ")) return std::make_unique<UnpackedBytes<XzCodec>>(packed, name);
  if (start.starts_with("\x28\xb5\x2f\xfd") || start.starts_with("\x50\x2a\x4d\x18")) {  // or pzstd's
    return std::make_unique<UnpackedBytes<ZstdCodec>>(packed, name);
  }
  if (start.starts_with("BZh") && start.size() >= 10 &&
      (start.substr(4, 6) == "1AY&SY" || start.substr(4, 6) == "\x17rE8P\x90")) {
    return std::make_unique<UnpackedBytes<Bzip2Codec>>(packed, name);
  }
  return nullptr;
}

}  // namespace topicsmith
