#include "topicsmith/base/error.h"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

namespace topicsmith {

std::string SourceLine::describe() const { return line == 0 ? file : fmt::format("{}, line {}", file, line); }

InputError::InputError(const SourceLine& place, std::string_view cause)
    : Error(fmt::format("{}: {}", place.describe(), cause)) {}

DamageError::DamageError(std::string_view file, std::string_view cause)
    : Error(fmt::format("{} is damaged: {}. Restore it from a copy, or build a new workspace", file, cause)) {}

void throw_system_error(std::string_view action, std::string_view file) {
  const int code = errno;
  throw Error(fmt::format("cannot {} {}: {}", action, file, std::generic_category().message(code)));
}

}  // namespace topicsmith
