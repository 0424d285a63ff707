#include "topicsmith/base/system/random_access_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "topicsmith/base/error.h"

namespace topicsmith {

// Without O_NONBLOCK, opening a pipe would wait for a writer.
RandomAccessFile::RandomAccessFile(const std::filesystem::path& path)
    : name_(path), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) throw InputError({name_}, std::generic_category().message(errno));
  struct stat status = {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor_);
    throw InputError({name_}, "this is not a plain file");
  }
  size_ = static_cast<std::uint64_t>(status.st_size);
}

RandomAccessFile::~RandomAccessFile() { close(descriptor_); }

void RandomAccessFile::read(std::uint64_t offset, std::span<char> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) throw InputError({name_}, "the file is cut short");
    if (count < 0 && errno != EINTR) throw InputError({name_}, std::generic_category().message(errno));
    if (count > 0) done += static_cast<std::size_t>(count);
  }
}

}  // namespace topicsmith
