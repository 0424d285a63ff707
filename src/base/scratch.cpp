#include "topicsmith/base/scratch.h"

#include <algorithm>

namespace topicsmith {

void Scratch::write(std::uint64_t offset, std::string_view bytes) {
  constexpr std::size_t kMemoryBytes = std::size_t{4} << 20;
  size_ = std::max(size_, offset + bytes.size());
  if (!file_ && size_ > kMemoryBytes && !folder_.empty()) file_.emplace(folder_).write(0, std::exchange(memory_, {}));
  if (file_) {
    file_->write(offset, bytes);
  } else {
    memory_.replace(offset, bytes.size(), bytes);
  }
}

void Scratch::read(std::uint64_t offset, std::span<char> bytes) const {
  if (file_) {
    file_->read(offset, bytes);
  } else {
    memory_.copy(bytes.data(), bytes.size(), offset);
  }
}

}  // namespace topicsmith
