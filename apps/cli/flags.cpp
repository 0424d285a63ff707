#include "flags.h"

#include <algorithm>

#include "topicsmith/base/strings.h"

namespace topicsmith::cli {
namespace {

std::string label_of(const Option& option) {
  if (!option.label.empty()) return std::string(option.label);
  if (option.type == "integers") return "N[,N...]";
  if (option.type == "integer") return "N";
  if (option.type == "number") return "X";
  return option.choices.empty() ? "TEXT" : "NAME";
}

std::string help_of(const Option& option, bool is_repeated) {
  std::string help = option.help;
  if (!option.choices.empty()) help += fmt::format(": {}", fmt::join(split(option.choices), ", "));
  if (is_repeated) help += "; may be repeated";
  const std::string_view usual = option.usual.empty() && option.type != "flag" ? option.default_value : option.usual;
  if (!usual.empty()) help += fmt::format(" (default: {})", usual);
  return option.required ? help + " (required)" : help;
}

void add_flags(const Option& option, std::vector<Flag>& flags) {
  Flag flag{.spelling = option.spelling(false), .key = option.name, .group = std::string(option.group)};
  flag.is_repeated = option.is_list;
  flag.help = help_of(option, option.is_list && !flag.is_positional());
  if (option.type != "flag") {
    if (!flag.is_positional()) flag.label = label_of(option);
  } else if (option.default_value == "true") {
    flag.value = "false";
  } else if (option.has_no_value && !option.takes_table) {
    flags.push_back({option.spelling(), option.name, "", flag.help, "true", flag.group});
    flag = {option.spelling(false), option.name, "", "The opposite of " + option.spelling(), "false", flag.group};
  } else {
    flag.value = "true";
  }
  flags.push_back(std::move(flag));
}

std::optional<std::string> spell_in(const Form& form, std::string_view name, std::string_view value) {
  const bool is_switch = is_one_of(value, "true false");
  for (const Flag& flag : flags_of(form)) {
    if (flag.key != name || (is_switch && flag.value != value)) continue;
    if (value.empty() || is_switch) return flag.shortest();
    return flag.shortest() + " " + (split(value).size() > 1 ? quote(value) : std::string(value));
  }
  return std::nullopt;
}

}  // namespace

std::vector<Flag> flags_of(const Form& form) {
  std::vector<Flag> flags;
  const Operation* operation = find_operation(form.operation);
  const auto call = prepare_call(operation);
  for (Option option : call->options.all()) {
    if (option.name == form.chosen_value) {
      option.label = std::exchange(option.flag, form.chosen_by);
      option.help = operation->summary;
    }
    if (!option.flag.empty() && option.flag == form.chosen_by) option.required = false;
    if (option.in_command) add_flags(option, flags);
  }
  const auto add_own = [&](const OwnOption& own) {
    const std::string flag(own.flag);
    flags.push_back({flag, flag, std::string(own.label), std::string(own.help), own.label.empty() ? "true" : ""});
  };
  std::ranges::for_each(form.own, add_own);
  if (form.chosen_by.starts_with('-') && std::ranges::count(flags, form.chosen_by, &Flag::spelling) == 0)
    add_own({form.chosen_by, operation->summary});
  std::ranges::stable_partition(flags, [&](const Flag& flag) { return flag.spelling == form.chosen_by; });
  return flags;
}

Speller command_speller(const Form* form) {
  return [form](std::string_view name, std::string_view value) {
    if (const auto own = form != nullptr ? spell_in(*form, name, value) : std::nullopt) return *own;
    for (const Command& command : all_commands()) {
      for (const Form& other : command.forms) {
        if (const auto spelled = spell_in(other, name, value)) return *spelled;
      }
    }
    return std::string(name);
  };
}

}  // namespace topicsmith::cli
