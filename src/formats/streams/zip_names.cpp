#include "topicsmith/formats/streams/zip_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/decoder.h"

namespace topicsmith {
namespace {

std::optional<std::string> decoded_name(std::string_view bytes, const std::string& encoding) {
  std::string text;
  return Decoder(encoding).decode(bytes, true, text) ? std::optional(std::move(text)) : std::nullopt;
}

/// `names` is all of them, each after a slash.
std::optional<std::string> code_page_of(std::string_view names, const std::optional<std::string>& given) {
  // In East Asia, files and their names have one encoding, in which a character takes two bytes.
  if (const auto text = given ? decoded_name(names, *given) : std::nullopt; text && text->starts_with('/')) {
    if (characters_in(*text) < names.size()) return given;
  }
  // Russian letters come in runs, and accented ones between Latin letters.
  std::size_t high = 0;
  std::size_t in_runs = 0;
  std::size_t box_drawing = 0;  // in both code pages
  for (std::size_t at = 1; at < names.size(); ++at) {
    const auto byte = static_cast<unsigned char>(names[at]);
    if (byte < 0x80) continue;
    ++high;
    if (static_cast<unsigned char>(names[at - 1]) >= 0x80) ++in_runs;
    if (byte >= 0xB0 && byte < 0xE0) ++box_drawing;
  }
  if (2 * in_runs < high) return "cp850";
  return box_drawing == 0 ? std::optional("cp866") : std::nullopt;
}

}  // namespace

void decode_zip_names(std::span<std::string> names, const std::string& archive, Reading& reading) {
  std::string unknown;
  for (const std::string& name : names) {
    if (!is_valid_utf8(name)) unknown += "/" + name;
  }
  const auto encoding = unknown.empty() ? std::nullopt : code_page_of(unknown, reading.options.other_encoding());
  if (!encoding) return;
  for (std::string& name : names) {
    if (!is_valid_utf8(name)) name = decoded_name(name, *encoding).value_or(name);
  }
  reading.note(
      fmt::format("{} does not say the encoding of its files' names, so they are read as {}", archive, *encoding));
}

}  // namespace topicsmith
