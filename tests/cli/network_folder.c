// Preloaded, it makes every folder answer as one on NFS or SMB may; see flock(2) and fsync(2).
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int flock(int descriptor, int operation) {
  if ((operation & LOCK_EX) && (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) return errno = EBADF, -1;
  return (int)syscall(SYS_flock, descriptor, operation);
}

int fsync(int descriptor) {
  struct stat status;
  if (fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) return errno = EINVAL, -1;
  return (int)syscall(SYS_fsync, descriptor);
}
