#include "topicsmith/base/system/mapped_file.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "topicsmith/base/error.h"
#include "topicsmith/base/system/file.h"

namespace topicsmith {
namespace {

struct Mappings {
  std::mutex mutex;
  std::set<const MappedFile*> files;

  static Mappings& all() {
    static auto* const mappings = new Mappings;  // never destroyed, since some files outlive the other statics
    return *mappings;
  }
};

std::int64_t last_written(const struct stat& status) {
  return (status.st_mtim.tv_sec * 1'000'000'000) + status.st_mtim.tv_nsec;
}

}  // namespace

MappedFile::MappedFile(std::filesystem::path path) : path_(std::move(path)) {
  const File file(path_, File::Mode::kRead);
  struct stat status = {};
  if (fstat(file.descriptor_, &status) != 0) throw_system_error("read", path_.native());
  size_ = static_cast<std::size_t>(status.st_size);
  inode_ = status.st_ino;
  written_at_ = last_written(status);
  if (size_ == 0) return;  // mmap refuses an empty range
  address_ = mmap(nullptr, size_, PROT_READ, MAP_SHARED, file.descriptor_, 0);
  if (address_ == MAP_FAILED) throw_system_error("map", path_.native());
  const std::scoped_lock lock(Mappings::all().mutex);
  Mappings::all().files.insert(this);
}

MappedFile::~MappedFile() {
  if (address_ == nullptr) return;
  munmap(address_, size_);
  const std::scoped_lock lock(Mappings::all().mutex);
  Mappings::all().files.erase(this);
}

bool MappedFile::any_is_altered(const std::filesystem::path& folder) {
  const std::string prefix = folder / "";
  const std::scoped_lock lock(Mappings::all().mutex);
  return std::ranges::any_of(Mappings::all().files, [&](const MappedFile* file) {
    struct stat now = {};
    return file->path_.native().starts_with(prefix) && stat(file->path_.c_str(), &now) == 0 &&
           now.st_ino == file->inode_ &&
           (std::cmp_not_equal(now.st_size, file->size_) || last_written(now) != file->written_at_);
  });
}

}  // namespace topicsmith
