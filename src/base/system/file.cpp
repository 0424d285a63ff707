#include "topicsmith/base/system/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "topicsmith/base/error.h"

namespace topicsmith {
namespace {

int open_flags(File::Mode mode) {
  if (mode == File::Mode::kCreate) return O_WRONLY | O_CREAT | O_EXCL;
  if (mode == File::Mode::kLock) return O_RDWR | O_CREAT | O_NOFOLLOW;
  return mode == File::Mode::kFolder ? O_RDONLY | O_DIRECTORY : O_RDONLY;
}

}  // namespace

File::File(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), open_flags(mode) | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) throw_system_error(mode == Mode::kCreate ? "create" : "open", path_.native());
}

File::~File() { close(descriptor_); }

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw_system_error("write", path_.native());
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void File::start_sync() const { sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE); }

void File::sync() const {
  if (fsync(descriptor_) != 0) throw_system_error("write", path_.native());
}

bool File::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) throw_system_error("lock", path_.native());
  return false;
}

void sync_folder(const std::filesystem::path& folder) {
  const File opened(folder, File::Mode::kFolder);
  // A network's file system may not sync folders, and changes its names on the server at once.
  if (fsync(opened.descriptor_) != 0 && errno != EINVAL && errno != ENOTSUP)
    throw_system_error("write", folder.native());
}

void require_writable(const std::filesystem::path& path) {
  if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0 && errno != ENOENT)
    throw_system_error("write", path.native());
}

InputFile::InputFile(const std::string& path, std::string name)
    : name_(std::move(name)), descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw InputError({name_}, std::generic_category().message(errno));
}

InputFile::~InputFile() { close(descriptor_); }

std::optional<std::size_t> InputFile::read_some(std::span<char> bytes) const {
  const ssize_t count = read(descriptor_, bytes.data(), bytes.size());
  if (count >= 0) return static_cast<std::size_t>(count);
  if (errno != EINTR) throw InputError({name_}, std::generic_category().message(errno));
  return std::nullopt;
}

UnnamedFile::UnnamedFile(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::string path = folder_ / "scratch-XXXXXX";
  descriptor_ = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor_ < 0) throw_system_error("write in", folder_.native());
  unlink(path.c_str());
}

UnnamedFile::~UnnamedFile() { close(descriptor_); }

void UnnamedFile::write(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) throw_system_error("write in", folder_.native());
    if (count > 0) done += static_cast<std::size_t>(count);
  }
}

void UnnamedFile::read(std::uint64_t offset, std::span<char> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0 || (count < 0 && errno != EINTR)) throw_system_error("read in", folder_.native());
    if (count > 0) done += static_cast<std::size_t>(count);
  }
}

}  // namespace topicsmith
