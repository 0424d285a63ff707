#include "topicsmith/workspace/calls/result_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

void spell_messages(Json& messages, const Speller& spell) {
  for (Json& message : messages) {  // of a text, the text itself
    if (message.is_string()) message = spell_options(message.get_ref<const std::string&>(), spell);
  }
}

void prepare_to_show(Json& json, const Speller& spell) {
  if (json.is_number_float()) {
    const double value = json.get<double>();
    if (std::abs(value) < 0x1p53 && value == std::trunc(value)) {
      json = static_cast<std::int64_t>(value);
    } else if (std::abs(value) < 1e4) {
      json = parse_number(fmt::format("{:.7g}", value));
    }
  } else if (json.is_array()) {
    for (Json& item : json) prepare_to_show(item, spell);
  } else if (json.is_object()) {
    for (auto& [key, value] : json.get_ref<Json::object_t&>()) {
      if (key == "fields" || key == "scores") continue;  // the user's own, and what is compared with other tools
      if (is_one_of(key, "notes message undefined failure problem")) spell_messages(value, spell);
      prepare_to_show(value, spell);
    }
  }
}

}  // namespace

std::string escape_controls(std::string_view json) {
  // A packed column has megabytes of plain letters.
  if (std::ranges::all_of(json, [](unsigned char byte) { return byte >= 0x20 && byte < 0x7F; }))
    return std::string(json);
  std::string escaped;
  for_each_character(json, [&](std::string_view bytes, std::int32_t character) {
    escaped += is_control(character) ? fmt::format("\\u{:04x}", character) : std::string(bytes);
  });
  return escaped;
}

std::string display_json(Json json, const Speller& spell) {
  prepare_to_show(json, spell);
  return escape_controls(dump_json(json));
}

std::string display_string(std::string_view text) { return escape_controls(dump_json(text)); }

}  // namespace topicsmith
