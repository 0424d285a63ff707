#include "topicsmith/formats/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/choices.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/format_table.h"

namespace topicsmith {
namespace {

std::vector<std::string> format_names() {
  std::map<InputFormat, std::string> ordered;
  for (const Format& format : all_formats()) {
    if (!format.names.empty()) ordered[format.id] = split(format.names).front();
  }
  std::vector<std::string> names;
  for (const auto& [id, name] : ordered) names.push_back(name);
  return names;
}

}  // namespace

std::string input_format_names() { return join(format_names(), " "); }

InputFormat parse_input_format(std::string_view name) {
  for (const Format& format : all_formats()) {
    if (is_one_of(ascii_lower(name), format.names)) return format.id;
  }
  throw UsageError("unknown format " + quote(name) + "; choose one of " + join(format_names()));
}

char parse_delimiter(std::string_view text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text.size() != 1) throw UsageError("‹delimiter› takes one character, or tab");
  return text[0];
}

std::string_view describe(InputFormat format) { return format_of(format).description; }

void Reading::note(std::string text) {
  constexpr std::size_t kMaxNotes = 30;
  if (std::ranges::count(notes, text) > 0) return;
  if (notes.size() >= kMaxNotes) text = "further notes are left out";
  if (std::ranges::count(notes, text) == 0) notes.push_back(std::move(text));
}

void Reading::note_usual(std::string_view what, std::string_view way_out) {
  std::string text = fmt::format("{}, as for the workspace's documents; {}", what, way_out);
  if (std::ranges::count(usual_notes, text) == 0) usual_notes.push_back(text);
  note(std::move(text));
}

Reading Reading::aside() const {
  return {{.encoding = options.encoding,
           .usual = {.encoding = options.usual.encoding},
           .scratch_folder = options.scratch_folder},
          context};
}

}  // namespace topicsmith
