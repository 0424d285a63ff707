#include "topicsmith/workspace/calls/argument.h"

#include <fmt/format.h>

#include "topicsmith/store/json_struct.h"

namespace topicsmith {

void Argument::refuse(const std::string& wanted) const {
  throw UsageError(fmt::format("{} takes {}, not {}", option(), wanted,
                               quote(value.is_string() ? value.get<std::string>() : dump_json(value))));
}

bool Argument::flag() const {
  if (origin.is_typed) return value == "true";
  if (!value.is_boolean()) refuse("true or false");
  return value.get<bool>();
}

std::int64_t Argument::integer(std::int64_t most) const {
  most = std::min(most, rules.most);
  std::optional<std::uint64_t> count;
  if (value.is_number_float()) {
    count = parse_count(fmt::format("{}", value.get<double>()));  // 3.0 is whole too
  } else if (origin.is_typed || value.is_number()) {
    count = parse_count(trim(text()));
  }
  if (!count || std::cmp_less(*count, rules.least) || std::cmp_greater(*count, most)) {
    const bool says_most = most < std::numeric_limits<int>::max() || (count && std::cmp_greater(*count, most));
    refuse(fmt::format("a whole number from {}{}", rules.least, says_most ? fmt::format(" to {}", most) : ""));
  }
  return static_cast<std::int64_t>(*count);
}

double Argument::number() const {
  const auto number = origin.is_typed || value.is_number() ? parse_number(trim(text())) : std::nullopt;
  if (!number) refuse("a number");
  return *number;
}

std::string Argument::text() const {
  if (!value.is_string() && !value.is_number()) refuse("text");
  std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  if (!origin.may_name_files && rules.names_file != nullptr && rules.names_file(text))
    throw UsageError(option() + " names a file, and the server reads and writes none outside its workspace");
  if (rules.required && text.empty()) throw UsageError(option() + " is empty");
  return text;
}

std::string Argument::written() const { return value.is_boolean() ? value.dump() : text(); }

std::vector<Argument> Argument::items() const {
  if (!value.is_array()) return {*this};
  std::vector<Argument> items;
  for (const Json& item : value) items.push_back({item, name, rules, origin});
  return items;
}

bool Argument::is_table() const { return value.is_object(); }

std::vector<std::pair<std::string, Argument>> Argument::entries() const {
  if (!is_table()) refuse("a table");
  std::vector<std::pair<std::string, Argument>> entries;
  for (const auto& entry : value.items())
    entries.emplace_back(entry.key(), Argument{entry.value(), name, rules, origin});
  return entries;
}

void read_argument(const Argument& given, std::vector<int>& target) {
  const Json numbers = given.origin.is_typed ? Json(split(given.text(), ",")) : given.value;
  if (given.origin.is_typed && numbers.empty()) given.refuse("numbers between commas");
  target.clear();
  for (const Argument& item : Argument{numbers, given.name, given.rules, given.origin}.items())
    read_argument(item, target.emplace_back());
}

void read_argument(const Argument& given, Pairs& target) {
  if (given.is_table()) {
    for (const auto& [key, values] : given.entries()) {
      for (const Argument& item : values.items()) target.emplace_back(key, item.text());
    }
    return;
  }
  for (const Argument& item : given.items()) {
    const std::string text = item.text();
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos) item.refuse(std::string(given.rules.label));
    target.emplace_back(text.substr(0, sign), text.substr(sign + 1));
  }
}

void read_argument(const Argument& given, std::map<std::string, double>& target) {
  Pairs pairs;
  read_argument(given, pairs);
  for (const auto& [key, text] : pairs) {
    const std::optional<double> number = parse_number(text);
    if (!number) given.refuse("a number for each name");
    target[key] = *number;
  }
}

}  // namespace topicsmith
