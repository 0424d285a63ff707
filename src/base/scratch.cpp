#include "topicsmith/base/scratch.h"

#include <algorithm>

namespace topicsmith {

void Scratch::write(std::uint64_t offset, std::string_view bytes) {
  constexpr std::size_t kMemoryBytes = std::size_t{4} << 20;
  const std::uint64_t start = in_file();
  const std::uint64_t end = std::max(size_, offset + bytes.size());
  if (folder_.empty() || (offset >= start && end - start <= kMemoryBytes)) {
    memory_.replace(offset - start, bytes.size(), bytes);
  } else {
    if (!file_) file_.emplace(folder_);
    file_->write(start, memory_);
    file_->write(offset, bytes);
    memory_.clear();
  }
  size_ = end;
}

void Scratch::read(std::uint64_t offset, std::span<char> bytes) const {
  const std::size_t early = std::min(bytes.size(), in_file() - std::min(in_file(), offset));
  if (early > 0) file_.value().read(offset, bytes.first(early));
  if (early < bytes.size()) memory_.copy(&bytes[early], bytes.size() - early, offset + early - in_file());
}

}  // namespace topicsmith
