#include "topicsmith/base/system/environment.h"

#include <dlfcn.h>

#include <cstdlib>

namespace topicsmith {

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the library never sets one
  return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

void* library_function(const char* library, const char* name) {
  void* loaded = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  return loaded == nullptr ? nullptr : dlsym(loaded, name);
}

}  // namespace topicsmith
