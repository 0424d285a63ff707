#include "topicsmith/base/system/permissions.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "topicsmith/base/error.h"

namespace topicsmith {

void take_permissions(const std::filesystem::path& path, const std::filesystem::path& of, bool stays_writable) {
  struct stat old = {};
  if (stat(of.c_str(), &old) != 0 || !S_ISREG(old.st_mode)) return;
  const bool keeps_group =
      chown(path.c_str(), old.st_uid, old.st_gid) == 0 || chown(path.c_str(), static_cast<uid_t>(-1), old.st_gid) == 0;
  const mode_t mode = (old.st_mode & (keeps_group ? 0777U : 0707U)) | (stays_writable ? 0600U : 0U);
  // Some file systems have no modes.
  if (chmod(path.c_str(), mode) != 0 && errno != EPERM && errno != ENOTSUP) throw_system_error("write", path.native());
}

}  // namespace topicsmith
