#include "topicsmith/formats/streams/zip_package.h"

#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <exception>
#include <map>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/unreadable.h"

namespace topicsmith {
namespace {

/// minizip, reading a source that has `read_at`.
class Unzip {
 public:
  explicit Unzip(Source file) : file_(std::move(file)) {
    zlib_filefunc64_def calls{};
    calls.opaque = this;
    calls.zopen64_file = [](void* self, const void* /*path*/, int /*mode*/) { return self; };
    calls.zclose_file = calls.zerror_file = [](void* /*self*/, void* /*stream*/) { return 0; };
    calls.ztell64_file = [](void* self, void* /*stream*/) -> ZPOS64_T { return static_cast<Unzip*>(self)->position_; };
    calls.zseek64_file = [](void* self, void* /*stream*/, ZPOS64_T offset, int origin) -> long {
      auto& zip = *static_cast<Unzip*>(self);
      if (origin == ZLIB_FILEFUNC_SEEK_SET) zip.position_ = 0;
      if (origin == ZLIB_FILEFUNC_SEEK_END) zip.position_ = *zip.file_.size;
      zip.position_ += offset;
      return 0;
    };
    calls.zread_file = [](void* self, void* /*stream*/, void* to, uLong size) -> uLong {
      return static_cast<Unzip*>(self)->read({static_cast<char*>(to), size});
    };
    handle_.reset(unzOpen2_64("", &calls));
    require(handle_ != nullptr, "the zip has no list of members");
  }
  Unzip(const Unzip&) = delete;
  Unzip& operator=(const Unzip&) = delete;
  ~Unzip() = default;

  [[nodiscard]] unzFile handle() const { return handle_.get(); }

  void require(bool holds, std::string_view detail) const {
    if (failure_) std::rethrow_exception(failure_);
    if (!holds) refuse_damaged(file_.name, detail);
  }

 private:
  /// minizip reads headers a byte at a time, hence the buffer.
  std::size_t read(std::span<char> to) noexcept {
    try {
      if (position_ >= *file_.size) return 0;
      if (position_ < buffered_ || position_ + to.size() > buffered_ + buffer_.size()) {
        buffer_.resize(std::min<std::uint64_t>(std::max<std::size_t>(to.size(), 4096), *file_.size - position_));
        file_.read_at(buffered_ = position_, buffer_);
      }
      const std::size_t count = buffer_.copy(to.data(), to.size(), position_ - buffered_);
      position_ += count;
      return count;
    } catch (...) {
      failure_ = std::current_exception();
      return 0;
    }
  }

  Source file_;
  std::uint64_t position_ = 0;
  std::string buffer_;
  std::uint64_t buffered_ = 0;  // where buffer_ starts in the file
  std::exception_ptr failure_;  // it must not pass through C code
  std::unique_ptr<void, int (*)(unzFile)> handle_{nullptr, unzClose};
};

struct ZipMember {
  unz64_file_pos place;
  unz_file_info64 info;
};

std::string member_key(std::string_view path) {
  std::string key = ascii_lower(path);
  std::ranges::replace(key, '\\', '/');
  return std::string(trim(key, "/"));
}

/// Office keeps a file with a password in its old container, as a stream of this name.
[[noreturn]] void refuse_old_container(const Source& file) {
  using namespace std::string_view_literals;
  const auto bytes = file.open();
  while (const auto piece = bytes->next()) {
    if (piece->find("E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"sv) != std::string_view::npos) {
      refuse_locked(file.name);
    }
  }
  throw UnreadableFile({file.name}, "in an old format",
                       "despite its name it is in Office's old binary format. Open it, and save it in the new one");
}

}  // namespace

struct ZipPackage::Directory {
  Source file;
  Context context;
  std::map<std::string, ZipMember> members;
  std::uint64_t allowance = 0;  // bytes that may still be unpacked
};

class ZipPackage::MemberBytes : public ByteStream {
 public:
  MemberBytes(Directory& directory, const ZipMember& member)
      : zip_(directory.file), context_(directory.context), left_(member.info.uncompressed_size) {
    if ((member.info.flag & 1U) != 0) refuse_locked(directory.file.name);
    // No more is read than the member declares, so a bomb is known before it is unpacked.
    if (left_ > directory.allowance ||
        (left_ > kMaxItemBytes && left_ / kMaxPackingRatio > member.info.compressed_size)) {
      throw UnreadableFile({directory.file.name}, "too large",
                           "over 256 MB of it unpack from a hundredth of that size, which is past the limit");
    }
    directory.allowance -= left_;
    zip_.require(
        unzGoToFilePos64(zip_.handle(), &member.place) == UNZ_OK && unzOpenCurrentFile(zip_.handle()) == UNZ_OK,
        "a member of the zip cannot be opened");
  }

  std::optional<std::string_view> next() override {
    context_.check();
    if (left_ == 0) return std::nullopt;
    buffer_.resize(std::min<std::uint64_t>(kPieceBytes, left_));
    left_ -= buffer_.size();
    const int count = unzReadCurrentFile(zip_.handle(), buffer_.data(), static_cast<unsigned>(buffer_.size()));
    zip_.require(count == std::ssize(buffer_), "a member of the zip cannot be unpacked");
    if (left_ == 0) zip_.require(unzCloseCurrentFile(zip_.handle()) == UNZ_OK, "a checksum in the zip is wrong");
    return buffer_;
  }

 private:
  Unzip zip_;
  Context context_;
  std::uint64_t left_;
  std::string buffer_;
};

ZipPackage::ZipPackage(const Source& file, Reading& reading)
    : directory_(std::make_shared<Directory>(Directory{seekable(file, reading), reading.context})) {
  const Source& bytes = directory_->file;
  std::string start(std::min<std::uint64_t>(4, *bytes.size), '\0');
  bytes.read_at(0, start);
  if (start == "\xD0\xCF\x11\xE0") refuse_old_container(bytes);
  directory_->allowance = kMaxItemBytes + kMaxPackingRatio * *bytes.size;
  const Unzip zip(bytes);
  std::array<char, 1024> path{};
  int status = unzGoToFirstFile(zip.handle());
  for (; status == UNZ_OK; status = unzGoToNextFile(zip.handle())) {
    reading.context.check();
    ZipMember member{};
    unzGetCurrentFileInfo64(zip.handle(), &member.info, path.data(), path.size() - 1, nullptr, 0, nullptr, 0);
    unzGetFilePos64(zip.handle(), &member.place);
    directory_->members[member_key(path.data())] = member;
  }
  zip.require(status == UNZ_END_OF_LIST_OF_FILE, "the zip's list of members cannot be read");
}

const std::string& ZipPackage::name() const { return directory_->file.name; }

bool ZipPackage::has(std::string_view path) const { return directory_->members.contains(member_key(path)); }

Source ZipPackage::member(std::string_view path) const {
  const auto found = directory_->members.find(member_key(path));
  if (found == directory_->members.end()) refuse_damaged(name(), quote(path) + " is missing");
  const auto open = [directory = directory_, member = found->second] {
    return std::make_unique<MemberBytes>(*directory, member);
  };
  return {name(), std::string(path), found->second.info.uncompressed_size, open};
}

}  // namespace topicsmith
