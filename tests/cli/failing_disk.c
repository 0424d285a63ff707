// Preloaded, it spoils call number FAULT_AT of those that change a file under the current folder, and says so. FAULT is:
//   fails   that call gives EIO;
//   breaks  it and all later ones do;
//   tears   half of a write is made, and then the process is killed.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

static atomic_long calls;

static int is_ours(const char* path) {
  char folder[PATH_MAX];
  return path[0] != '/' || (getcwd(folder, sizeof folder) && strncmp(path, folder, strlen(folder)) == 0);
}

static int is_our_file(int descriptor) {
  char link[32];
  char path[PATH_MAX] = {0};
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return readlink(link, path, sizeof path - 1) > 0 && path[0] == '/' && is_ours(path);
}

static int is_spoiled(int counts) {
  if (!counts) return 0;
  const long beyond = ++calls - atol(getenv("FAULT_AT"));
  if (beyond == 0) syscall(SYS_write, 2, "injected\n", 9);
  return beyond == 0 || (beyond > 0 && strcmp(getenv("FAULT"), "fails") != 0);
}

static int tears(void) { return strcmp(getenv("FAULT"), "tears") == 0; }

static int fail(void) {
  if (tears()) kill(getpid(), SIGKILL);
  return errno = EIO, -1;
}

__attribute__((destructor)) static void tell_count(void) { dprintf(2, "calls: %ld\n", (long)calls); }

ssize_t write(int file, const void* bytes, size_t size) {
  if (!is_spoiled(is_our_file(file))) return syscall(SYS_write, file, bytes, size);
  if (tears()) syscall(SYS_write, file, bytes, size / 2);
  return fail();
}

ssize_t pwrite64(int file, const void* bytes, size_t size, off64_t at) {
  if (!is_spoiled(is_our_file(file))) return syscall(SYS_pwrite64, file, bytes, size, at);
  if (tears()) syscall(SYS_pwrite64, file, bytes, size / 2, at);
  return fail();
}

ssize_t pwrite(int file, const void* bytes, size_t size, off_t at) { return pwrite64(file, bytes, size, at); }

ssize_t writev(int file, const struct iovec* pieces, int count) {
  return is_spoiled(is_our_file(file)) ? fail() : syscall(SYS_writev, file, pieces, count);
}

int fsync(int file) { return is_spoiled(is_our_file(file)) ? fail() : (int)syscall(SYS_fsync, file); }

int fdatasync(int file) { return fsync(file); }

int mkdir(const char* path, mode_t mode) {
  return is_spoiled(is_ours(path)) ? fail() : mkdirat(AT_FDCWD, path, mode);
}

int rename(const char* from, const char* to) {
  return is_spoiled(is_ours(to)) ? fail() : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int link(const char* from, const char* to) {
  return is_spoiled(is_ours(to)) ? fail() : linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int unlinkat(int folder, const char* path, int flags) {
  return is_spoiled(is_ours(path)) ? fail() : (int)syscall(SYS_unlinkat, folder, path, flags);
}

int unlink(const char* path) { return unlinkat(AT_FDCWD, path, 0); }

int remove(const char* path) { return unlink(path) == 0 ? 0 : errno == EISDIR ? rmdir(path) : -1; }
