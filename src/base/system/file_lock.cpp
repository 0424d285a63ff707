#include "topicsmith/base/system/file_lock.h"

#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <mutex>
#include <set>
#include <utility>

namespace topicsmith {
namespace {

/// A child of fork would share these files' locks for as long as it lived, so it closes them first of all.
struct OpenLocks {
  std::mutex mutex;
  std::set<int*> descriptors;

  static OpenLocks& all() {
    static OpenLocks* const locks = [] {
      pthread_atfork([] { all().mutex.lock(); }, [] { all().mutex.unlock(); }, [] { all().close_in_child(); });
      return new OpenLocks;  // never destroyed, since a thread may still hold a lock at exit
    }();
    return *locks;
  }

  void close_in_child() {
    for (int* descriptor : descriptors) close(std::exchange(*descriptor, -1));
    mutex.unlock();
  }
};

}  // namespace

FileLock::FileLock(const std::filesystem::path& path) {
  const std::scoped_lock no_fork(OpenLocks::all().mutex);
  file_ = std::make_unique<File>(path, File::Mode::kLock);
  OpenLocks::all().descriptors.insert(&file_->descriptor_);
}

FileLock::~FileLock() {
  const std::scoped_lock no_fork(OpenLocks::all().mutex);
  if (removes_file_ && is_still_named()) unlink(file_->path().c_str());
  OpenLocks::all().descriptors.erase(&file_->descriptor_);
  file_.reset();
}

std::unique_ptr<FileLock> FileLock::try_take(const std::filesystem::path& path, bool removes_file) {
  for (;;) {
    std::unique_ptr<FileLock> lock(new FileLock(path));
    if (!lock->file_->try_lock()) return nullptr;
    lock->removes_file_ = removes_file;
    if (lock->is_still_named()) return lock;
  }
}

bool FileLock::is_still_named() const {
  struct stat opened = {};
  struct stat named = {};
  return fstat(file_->descriptor_, &opened) == 0 && stat(file_->path().c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace topicsmith
