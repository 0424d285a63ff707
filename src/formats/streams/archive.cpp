#include "topicsmith/formats/streams/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <cstdio>
#include <new>
#include <utility>

#include "topicsmith/base/system/plain_locale.h"

namespace topicsmith {
namespace {

archive* new_archive() {
  archive* created = archive_read_new();
  if (created == nullptr) throw std::bad_alloc();
  return created;
}

}  // namespace

Archive::Archive(ByteStream& tar, std::string name)
    : name_(std::move(name)), tar_(&tar), archive_(new_archive(), archive_read_free) {
  archive_read_support_format_tar(archive_.get());
  open();
}

Archive::Archive(Source zip) : name_(zip.name), zip_(std::move(zip)), archive_(new_archive(), archive_read_free) {
  archive_read_support_format_zip_seekable(archive_.get());
  archive_read_set_seek_callback(archive_.get(), [](archive* /*archive*/, void* data, la_int64_t offset, int origin) {
    auto& self = *static_cast<Archive*>(data);
    if (origin == SEEK_CUR) offset += static_cast<la_int64_t>(self.position_);
    if (origin == SEEK_END) offset += static_cast<la_int64_t>(*self.zip_.size);
    self.position_ = std::min<std::uint64_t>(offset, *self.zip_.size);
    return static_cast<la_int64_t>(self.position_);
  });
  open();
}

void Archive::open() {
  const auto read = [](archive* /*archive*/, void* data, const void** start) -> la_ssize_t {
    auto& self = *static_cast<Archive*>(data);
    try {
      const std::string_view piece = self.read_packed();
      *start = piece.data();
      return std::ssize(piece);
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  if (archive_read_open(archive_.get(), this, nullptr, read, nullptr) != ARCHIVE_OK) fail();
}

std::string_view Archive::read_packed() {
  if (tar_ != nullptr) return tar_->next().value_or("");
  packed_.resize(std::min<std::uint64_t>(kPieceBytes, *zip_.size - position_));
  zip_.read_at(std::exchange(position_, position_ + packed_.size()), packed_);
  return packed_;
}

std::optional<Archive::Entry> Archive::next_entry() {
  const PlainLocale plain;  // libarchive converts names to the thread's
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  const char* path = status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(entry) : nullptr;
  if (status == ARCHIVE_EOF && !failure_) {
    // libarchive also accepts a tar that stops between two entries, without the blocks of zeros that end one.
    const bool has_end = archive_filter_bytes(archive_.get(), 0) > archive_read_header_position(archive_.get());
    if (tar_ != nullptr && !has_end) fail("the tar has no end");
    return std::nullopt;
  }
  if (path == nullptr) fail();
  if (archive_entry_is_encrypted(entry) != 0) throw InputError({name_}, "the archive has a password. Unpack it first");
  return Entry{path, archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr,
               archive_entry_filetype(entry) == AE_IFDIR};
}

std::optional<std::string_view> Archive::next() {
  buffer_.resize(kPieceBytes);
  std::size_t size = 0;
  for (la_ssize_t count = 1; count > 0 && size < kPieceBytes; size += static_cast<std::size_t>(count)) {
    count = archive_read_data(archive_.get(), &buffer_[size], kPieceBytes - size);
    if (count < 0 || failure_) fail();
  }
  if (size == 0) return std::nullopt;
  return std::string_view(buffer_.data(), size);
}

void Archive::fail(const char* cause) const {
  if (failure_) std::rethrow_exception(failure_);
  if (cause == nullptr) cause = archive_error_string(archive_.get());
  throw InputError({name_}, std::string("the packed data is cut short or damaged (") + (cause != nullptr ? cause : "") +
                                "). Copy the file again");
}

}  // namespace topicsmith
