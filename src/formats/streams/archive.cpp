#include "topicsmith/formats/streams/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <new>
#include <utility>

namespace topicsmith {
namespace {

archive* new_archive() {
  archive* created = archive_read_new();
  if (created == nullptr) throw std::bad_alloc();
  return created;
}

}  // namespace

Archive::Archive(ByteStream& bytes, std::string name, Kind kind)
    : name_(std::move(name)), bytes_(&bytes), archive_(new_archive(), archive_read_free) {
  if (kind == Kind::kCompressed) {
    archive_read_support_filter_zstd(archive_.get());
    archive_read_support_filter_xz(archive_.get());
    archive_read_support_filter_bzip2(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
  } else {
    archive_read_support_format_tar(archive_.get());
    archive_read_support_format_zip_streamable(archive_.get());
  }
  const auto read = [](archive* /*archive*/, void* data, const void** start) -> la_ssize_t {
    auto& self = *static_cast<Archive*>(data);
    try {
      const std::string_view piece = self.bytes_->next().value_or("");
      *start = piece.data();
      return std::ssize(piece);
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  if (archive_read_open(archive_.get(), this, nullptr, read, nullptr) != ARCHIVE_OK) fail();
}

Archive::Archive(std::string zip_path) : name_(std::move(zip_path)), archive_(new_archive(), archive_read_free) {
  archive_read_support_format_zip_seekable(archive_.get());
  if (archive_read_open_filename(archive_.get(), name_.c_str(), kPieceBytes) != ARCHIVE_OK) fail();
}

std::optional<Archive::Entry> Archive::next_entry() {
  // libarchive converts names to the thread's locale.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);  // NOLINT(misc-misplaced-const)
  locale_t previous = uselocale(utf8);
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  const char* path = status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(entry) : nullptr;
  uselocale(previous);
  if (status == ARCHIVE_EOF && !failure_) return std::nullopt;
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

void Archive::fail() const {
  if (failure_) std::rethrow_exception(failure_);
  const char* cause = archive_error_string(archive_.get());
  throw InputError({name_}, std::string("the packed data is cut short or damaged (") + (cause != nullptr ? cause : "") +
                                "). Copy the file again");
}

}  // namespace topicsmith
