#include "topicsmith/formats/tables/stored_fields.h"

#include <fmt/core.h>

namespace topicsmith {

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < 0x20) {
      json += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      if (c == '"' || c == '\\') json += '\\';
      json += c;
    }
  }
  return json + '"';
}

void add_field(std::string& fields, std::string_view name, std::string_view json) {
  if (fields.empty()) {
    fields = "{";
  } else {
    fields.back() = ',';
  }
  fields.append(json_string(name)).append(":").append(json).append("}");
}

}  // namespace topicsmith
