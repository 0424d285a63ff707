#include "topicsmith/base/file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "topicsmith/base/error.h"

namespace topicsmith {

File::File(std::filesystem::path path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) throw_system_error((flags & O_CREAT) != 0 ? "create" : "open", path_.native());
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

void sync_folder(const std::filesystem::path& folder) { File(folder, O_RDONLY | O_DIRECTORY).sync(); }

MappedFile::MappedFile(const std::filesystem::path& path) {
  const File file(path, O_RDONLY);
  struct stat status = {};
  if (fstat(file.descriptor(), &status) != 0) throw_system_error("read", path.native());
  size_ = static_cast<std::size_t>(status.st_size);
  if (size_ == 0) return;  // mmap refuses an empty range
  address_ = mmap(nullptr, size_, PROT_READ, MAP_SHARED, file.descriptor(), 0);
  if (address_ == MAP_FAILED) throw_system_error("map", path.native());
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) munmap(address_, size_);
}

}  // namespace topicsmith
