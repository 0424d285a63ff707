#pragma once

#include <string>
#include <string_view>

// Writes a record's fields, which are stored as one JSON object.
namespace topicsmith {

std::string json_string(std::string_view text);

/// Of strings.
std::string json_list(const auto& texts) {
  std::string json = "[";
  for (const std::string_view text : texts) json.append(json.size() > 1 ? "," : "").append(json_string(text));
  return json + ']';
}

/// Adds a member to a JSON object, which may be empty text.
void add_field(std::string& fields, std::string_view name, std::string_view json);

}  // namespace topicsmith
