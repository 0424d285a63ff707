#include "topicsmith/base/choices.h"

#include <fmt/format.h>

#include <algorithm>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {

std::size_t Choices::number_of(std::string_view name) const {
  const std::vector<std::string_view> known = split(names);
  const auto found = std::ranges::find(known, ascii_lower(name));
  if (found == known.end()) {
    throw UsageError(fmt::format("unknown {} {}; choose from {}", what, quote(name), fmt::join(known, ", ")));
  }
  return static_cast<std::size_t>(found - known.begin());
}

std::string_view Choices::name_of(std::size_t number) const { return split(names).at(number); }

}  // namespace topicsmith
