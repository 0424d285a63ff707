#include "topicsmith/formats/byte_reader.h"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <system_error>

namespace topicsmith {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{1} << 18;

}  // namespace

struct ByteReader::Gzip {
  Gzip() {
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;
  ~Gzip() { inflateEnd(&stream); }

  z_stream stream{};
  std::string output = std::string(kPieceBytes, '\0');
  bool between_members = false;
};

ByteReader::ByteReader(const std::string& path, const Context& context)
    : context_(context.silent()),
      name_(path == "-" ? "standard input" : path),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw InputError({name_}, std::generic_category().message(errno));
}

ByteReader::~ByteReader() { close(descriptor_); }

std::string_view ByteReader::read() {
  buffer_.resize(kPieceBytes);
  std::size_t size = 0;
  while (size < buffer_.size()) {
    context_.check();
    const ssize_t count = ::read(descriptor_, &buffer_[size], buffer_.size() - size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw InputError({name_}, std::generic_category().message(errno));
    if (count > 0) size += static_cast<std::size_t>(count);
  }
  bytes_read_ += size;
  return {buffer_.data(), size};
}

std::string_view ByteReader::next() {
  if (gzip_) return unpack();
  const bool first = bytes_read_ == 0;
  pending_ = read();
  if (!first || !pending_.starts_with("\x1f\x8b")) return pending_;
  gzip_ = std::make_unique<Gzip>();
  return unpack();
}

std::string_view ByteReader::unpack() {
  z_stream& stream = gzip_->stream;
  stream.next_out = reinterpret_cast<Bytef*>(gzip_->output.data());
  stream.avail_out = kPieceBytes;
  while (stream.avail_out > 0) {
    context_.check();
    if (pending_.empty()) pending_ = read();
    if (gzip_->between_members) {
      if (pending_.empty()) break;
      pending_.remove_prefix(std::min(pending_.find_first_not_of('\0'), pending_.size()));  // padding
      if (pending_.empty()) continue;
      inflateReset(&stream);
    }
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(pending_.data()));
    stream.avail_in = static_cast<uInt>(pending_.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw InputError({name_}, "the gzip data is cut short or damaged. Copy the file again");
    }
    pending_.remove_prefix(pending_.size() - stream.avail_in);
    gzip_->between_members = status == Z_STREAM_END;
  }
  return {gzip_->output.data(), kPieceBytes - stream.avail_out};
}

}  // namespace topicsmith
