#include "topicsmith/workspace/methods/command_lines.h"

#include <fmt/core.h>

#include "topicsmith/store/json_struct.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/calls/service.h"
#include "topicsmith/workspace/settings/settings_text.h"

namespace topicsmith {
namespace {

std::string line_that_writes(const std::string& file, std::span<const std::string_view> lines) {
  std::string command = "printf '%s\\n'";
  for (const std::string_view line : lines) command += " " + shell_word(line);
  return command + " > " + shell_word(file);
}

std::string typed_text(const Option& option, const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (option.label == "P%") return number_as_typed(value.get<double>() * 100) + "%";
  return value.is_array() ? std::string(trim(value.dump(), "[]")) : value.dump();
}

bool has_flag(const Option& option, const Json& value) {
  const auto is_table = [](const Json& item) { return item.is_object(); };
  return option.in_command && !value.is_object() && std::ranges::none_of(value, is_table);
}

/// A command line gives all its documents one topic, so several need a table.
void tabulate_corrections(Json& options, const std::string& file, std::vector<std::string>& lines) {
  const Json topics = options["topics"];
  if (std::ranges::count(topics, topics[0]) == std::ssize(topics)) {
    options = {{"documents", options["documents"]}, {"topic", topics[0]}};
    return;
  }
  std::vector<std::string> rows{"id,topic"};
  for (std::size_t i = 0; i < topics.size(); ++i) {
    std::string cell;
    for (const char letter : options["documents"][i].get<std::string>()) cell.append(letter == '"' ? 2 : 1, letter);
    rows.push_back(fmt::format("\"{}\",{}", cell, topics[i].get<std::string>()));
  }
  lines.push_back(line_that_writes(file, std::vector<std::string_view>(rows.begin(), rows.end())));
  options = {{"table", file}};
}

struct TypedOptions {
  std::string positional;
  std::string flags;
  bool has_dashed = false;  // among the positional ones, which would pass for a flag

  void add(const Option& option, const Json& value) {
    if (option.type == "flag") {
      const bool on = value.get<bool>();
      const bool needs_flag = option.has_no_value ? on || !option.takes_table : value.dump() != option.default_value;
      if (needs_flag) flags += " " + option.spelling(on);
      return;
    }
    for (const Json& item : option.is_list ? value : Json::array({value})) {
      const std::string text = typed_text(option, item);
      const bool is_dashed = text.starts_with('-') && text != "-";
      if (option.spelling().starts_with('-')) {
        flags += fmt::format(" {}{}{}", option.spelling(), is_dashed ? "=" : " ", shell_word(text));
      } else {
        positional += " " + shell_word(text);
        has_dashed = has_dashed || is_dashed;
      }
    }
  }
};

}  // namespace

std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:%@";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) return std::string(text);
  std::string word = "'";
  for_each_character(text, [&](std::string_view bytes, std::int32_t character) {
    if (character < 0 || is_control(character) || bytes == "\n" || bytes == "\t") {
      word += "'$'";
      for (const char byte : bytes) word += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
      word += "''";
    } else {
      word += bytes == "'" ? "'\\''" : bytes;
    }
  });
  return word + "'";
}

std::vector<std::string> command_lines(std::string_view operation, const std::string& workspace, Json options,
                                       const std::string& file_stem) {
  std::vector<std::string> lines;
  if (operation == "assign") tabulate_corrections(options, file_stem + ".csv", lines);
  const auto call = prepare_call(find_operation(operation));
  TypedOptions typed;
  Json training = Json::object();
  Json reading = Json::object();
  for (const Option& option : call->options.all()) {
    if (!options.contains(option.name)) continue;
    const Json& value = options[option.name];
    if (has_flag(option, value)) {
      typed.add(option, value);
    } else {
      (option.group == "training" ? training : reading)[option.name] = value;
    }
  }
  if (!training.empty() || !reading.empty()) {
    const std::string text = toml_lines(training) + (reading.empty() ? "" : "[import]\n" + toml_lines(reading));
    lines.push_back(line_that_writes(file_stem + ".toml", split(text, "\n")));
    typed.add(call->options["config"], file_stem + ".toml");
  }

  std::string command(split(operation, "_").front());
  if (operation == "unassign") command = "assign";
  if (is_one_of(operation, "unassign bank_use")) typed.flags += " " + dashed(command == "bank" ? "use" : "clear");
  const bool creates = is_one_of(operation, "build import");
  const std::string target = (creates ? " -o " : " ") + shell_word(workspace);
  std::string rest = creates ? typed.positional + target + typed.flags : target + typed.positional + typed.flags;
  if (typed.has_dashed)
    rest = creates ? target + typed.flags + " --" + typed.positional : typed.flags + " --" + target + typed.positional;
  lines.push_back("topicsmith " + command + rest);
  return lines;
}

}  // namespace topicsmith
