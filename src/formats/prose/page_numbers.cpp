#include "topicsmith/formats/prose/page_numbers.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/stored_fields.h"

namespace topicsmith {
namespace {

/// Quotation marks within a value are escaped, so only a member's name can match.
std::optional<std::uint64_t> count_field(std::string_view fields, std::string_view name) {
  const std::string key = json_string(name) + ":";
  const std::size_t at = fields.find(key);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = fields.substr(at + key.size());
  return parse_count(rest.substr(0, rest.find_first_of(",}")));
}

}  // namespace

std::optional<std::uint64_t> page_after(std::string_view before, std::string_view fields) {
  if (!count_field(fields, kPageCountField)) return std::nullopt;
  return count_field(fields, kFirstPageField).value_or(1) + std::ranges::count(before, '\f');
}

}  // namespace topicsmith
