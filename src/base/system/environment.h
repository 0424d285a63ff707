#pragma once

#include <optional>
#include <string>

namespace topicsmith {

/// Nothing if it is unset or empty.
std::optional<std::string> environment_variable(const char* name);

/// A function of one of the system's shared libraries, which is loaded now and for good. Null if either is missing.
void* library_function(const char* library, const char* name);

}  // namespace topicsmith
