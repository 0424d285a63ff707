#include "topicsmith/base/scratch.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "topicsmith/base/error.h"

namespace topicsmith {

Scratch::~Scratch() {
  if (descriptor_ >= 0) close(descriptor_);
}

void Scratch::move_to_file() {
  std::string path = folder_ / "scratch-XXXXXX";
  descriptor_ = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor_ < 0) throw_system_error("write in", folder_.native());
  unlink(path.c_str());
  write(0, std::exchange(memory_, {}));
}

void Scratch::write(std::uint64_t offset, std::string_view bytes) {
  constexpr std::size_t kMemoryBytes = std::size_t{4} << 20;
  size_ = std::max(size_, offset + bytes.size());
  if (descriptor_ < 0 && size_ > kMemoryBytes && !folder_.empty()) move_to_file();
  if (descriptor_ < 0) {
    memory_.replace(offset, bytes.size(), bytes);
    return;
  }
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) throw_system_error("write in", folder_.native());
    if (count > 0) done += static_cast<std::size_t>(count);
  }
}

void Scratch::read(std::uint64_t offset, std::span<char> bytes) const {
  if (descriptor_ < 0) {
    memory_.copy(bytes.data(), bytes.size(), offset);
    return;
  }
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0 || (count < 0 && errno != EINTR)) throw_system_error("read in", folder_.native());
    if (count > 0) done += static_cast<std::size_t>(count);
  }
}

}  // namespace topicsmith
