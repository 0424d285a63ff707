#include "topicsmith/workspace/calls/spelling.h"

#include <fmt/core.h>

#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith {
namespace {

bool is_option_name(std::string_view name) {
  static const auto kNames = [] {
    std::set<std::string, std::less<>> names;
    for (const Operation& operation : all_operations()) {
      const auto call = prepare_call(&operation);
      for (const Option& option : call->options.all()) names.insert(option.name);
    }
    return names;
  }();
  return kNames.contains(name);
}

}  // namespace

Speller speller_of(Front front) {
  return [front](std::string_view name, std::string_view value) {
    if (front == Front::kPage) return fmt::format("‹{}{}{}›", name, value.empty() ? "" : "=", value);
    std::string key = front == Front::kServer ? fmt::format("\"{}\"", name) : std::string(name);
    if (value.empty()) return key;
    const bool is_flag = is_one_of(value, "true false");
    const std::string written = is_flag || parse_number(value) ? std::string(value) : fmt::format("\"{}\"", value);
    if (front != Front::kPython) return key + (front == Front::kServer ? ": " : " = ") + written;
    if (is_flag) return key + (value == "true" ? "=True" : "=False");
    return key + "=" + written;
  };
}

std::string spell_options(std::string_view message, const Speller& spell) {
  constexpr std::string_view kOpen = "‹";
  constexpr std::string_view kClose = "›";
  std::string spelled;
  for (std::size_t open = 0; (open = message.find(kOpen)) != std::string_view::npos;) {
    spelled += message.substr(0, open);
    message.remove_prefix(open + kOpen.size());
    const std::string_view inside = message.substr(0, message.find(kClose));
    const std::string_view name = inside.substr(0, inside.find('='));
    if (inside.size() < message.size() && is_option_name(name)) {
      spelled += spell(name, inside.substr(std::min(name.size() + 1, inside.size())));
      message.remove_prefix(inside.size() + kClose.size());
    } else {
      spelled += kOpen;
    }
  }
  return spelled += message;
}

}  // namespace topicsmith
