#include "topicsmith/workspace/calls/option_table.h"

#include <fmt/format.h>

#include "topicsmith/store/json_struct.h"

namespace topicsmith {

std::string number_as_typed(double value) { return fmt::format("{}", value); }

std::string dashed(std::string_view name) {
  std::string spelled = fmt::format("--{}", name);
  std::ranges::replace(spelled, '_', '-');
  return spelled;
}

std::string Option::spelling(bool on) const {
  const bool has_opposite = type == "flag" && (default_value == "true" || (has_no_value && !takes_table));
  if (has_opposite && on) return dashed(name);
  if (!flag.empty()) return std::string(flag);
  return dashed(has_opposite ? "no_" + name : name);
}

Option& OptionTable::add(std::string_view name, std::string_view help, const OptionRules& rules,
                         std::function<void(const Argument&)> set) {
  Option& option = options_.emplace_back(Option{rules, std::string(name), std::string(help), group_, "text"});
  option.set = std::move(set);
  return option;
}

void OptionTable::group(std::string_view name, const std::function<void()>& declare) {
  const std::string_view outer = std::exchange(group_, name);
  declare();
  group_ = outer;
}

Option& OptionTable::operator[](std::string_view name) {
  return options_.at(std::ranges::find(options_, name, &Option::name) - options_.begin());
}

void OptionTable::remove(std::string_view name) {
  options_.erase(std::ranges::find(options_.rbegin(), options_.rend(), name, &Option::name).base() - 1);
}

void OptionTable::set(const Json& given, Origin origin) const {
  if (!given.is_object()) throw UsageError(quote(dump_json(given)) + " is not a table");
  for (const auto& entry : given.items()) {
    if (entry.value().is_null() || std::ranges::count(options_, entry.key(), &Option::name) > 0) continue;
    std::vector<std::string> names;
    for (const Option& option : options_) names.push_back(option.name);
    throw UsageError(fmt::format("unknown option {}; here there are {}", quote(entry.key()), join(names)));
  }
  const auto set_one = [&](const Option& option) {
    const auto found = given.find(option.name);
    const bool is_given = found != given.end() && !found->is_null();
    if (option.required && (!is_given || found->empty())) throw UsageError("‹" + option.name + "› is missing");
    if (!is_given) return;
    option.set({*found, option.name, option, origin});
    given_.emplace_back(option.name, dump_json(*found));
  };
  std::ranges::for_each(options_ | std::views::filter(&Option::is_read_first), set_one);
  std::ranges::for_each(options_ | std::views::filter(std::not_fn(&Option::is_read_first)), set_one);
}

void OptionTable::note_given(const Json& given) const {
  for (const auto& [name, value] : given.items()) {
    if (!value.is_null()) given_.emplace_back(name, dump_json(value));
  }
}

}  // namespace topicsmith
