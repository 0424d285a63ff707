#include "topicsmith/profiles/keys.h"

#include <algorithm>

#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

std::optional<std::size_t> find_column(std::span<const std::string> header, std::string_view name) {
  if (std::ranges::count(header, field_key(name), field_key) != 1) return std::nullopt;
  return std::ranges::find(header, field_key(name), field_key) - header.begin();
}

bool names_code(const std::string& name, const std::string& code, const std::string* group) {
  return field_key(name) == field_key(code) || (group != nullptr && field_key(name) == field_key(*group));
}

}  // namespace topicsmith
