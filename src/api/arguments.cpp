#include "topicsmith/api/arguments.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

using Value = nlohmann::ordered_json;

[[noreturn]] void refuse(const std::string& key, const std::string& wanted, const Value& value) {
  throw UsageError(fmt::format("{} takes {}, not {}", key, wanted, quote(value.dump())));
}

std::string as_text(const std::string& key, const Value& value) {
  if (!value.is_string() && !value.is_number()) refuse(key, "text", value);
  return value.is_string() ? value.get<std::string>() : value.dump();
}

int as_integer(const std::string& key, const Value& value, int least, int most) {
  if (!value.is_number_integer() || value.get<double>() < least || value.get<double>() > most) {
    refuse(key,
           fmt::format("a whole number from {}{}", least,
                       most < std::numeric_limits<int>::max() ? fmt::format(" to {}", most) : ""),
           value);
  }
  return value.get<int>();
}

Value as_list(Value value) {
  if (value.is_array()) return value;
  return value.is_null() ? Value::array() : Value::array({std::move(value)});
}

}  // namespace

struct Arguments::Members {
  Value unread;
  std::vector<std::string> asked;

  Value take(const std::string& key) {
    asked.push_back(key);
    const auto found = unread.find(key);
    if (found == unread.end()) return nullptr;
    Value value = std::move(*found);
    unread.erase(found);
    return value;
  }
};

Arguments::Arguments(std::string_view json, bool may_name_files)
    : members_(std::make_unique<Members>()), may_name_files_(may_name_files) {
  const auto is_shallow = [](int depth, Value::parse_event_t /*event*/, Value& /*value*/) {
    if (depth > 16) throw UsageError("the arguments are nested too deeply");
    return true;
  };
  members_->unread = Value::parse(json, is_shallow, false);
  if (!members_->unread.is_object())
    throw UsageError("the arguments must be a JSON object, in UTF-8 and with finite numbers");
}

Arguments::~Arguments() = default;

std::optional<std::string> Arguments::text(const std::string& key) {
  const Value value = members_->take(key);
  return value.is_null() ? std::nullopt : std::optional(as_text(key, value));
}

std::string Arguments::required(const std::string& key) {
  std::optional<std::string> given = text(key);
  if (!given) throw UsageError(key + " is missing");
  return std::move(*given);
}

std::vector<std::string> Arguments::texts(const std::string& key) {
  std::vector<std::string> items;
  for (const Value& item : as_list(members_->take(key))) items.push_back(as_text(key, item));
  return items;
}

std::optional<double> Arguments::number(const std::string& key) {
  const Value value = members_->take(key);
  if (!value.is_null() && !value.is_number()) refuse(key, "a number", value);
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

std::optional<int> Arguments::integer(const std::string& key, int least, int most) {
  const Value value = members_->take(key);
  return value.is_null() ? std::nullopt : std::optional(as_integer(key, value, least, most));
}

std::vector<int> Arguments::integers(const std::string& key, int least, int most) {
  std::vector<int> items;
  for (const Value& item : as_list(members_->take(key))) items.push_back(as_integer(key, item, least, most));
  return items;
}

bool Arguments::flag(const std::string& key, bool usual) {
  const Value value = members_->take(key);
  if (!value.is_null() && !value.is_boolean()) refuse(key, "true or false", value);
  return value.is_null() ? usual : value.get<bool>();
}

std::string Arguments::object(const std::string& key) {
  const Value value = members_->take(key);
  if (!value.is_null() && !value.is_object()) refuse(key, "an object", value);
  return value.is_null() ? "{}" : value.dump();
}

std::vector<std::pair<std::string, std::string>> Arguments::pairs(const std::string& key) {
  const Value members = Value::parse(object(key));
  std::vector<std::pair<std::string, std::string>> found;
  for (const auto& member : members.items()) {
    for (const Value& item : as_list(member.value())) found.emplace_back(member.key(), as_text(key, item));
  }
  return found;
}

std::optional<std::string> Arguments::path(const std::string& key) {
  const std::vector<std::string> given = paths(key);
  if (given.size() > 1) throw UsageError(key + " takes one path");
  return given.empty() ? std::nullopt : std::optional(given.front());
}

std::string Arguments::required_path(const std::string& key) {
  std::string given = path(key).value_or("");
  if (given.empty()) throw UsageError(key + " is missing");
  return given;
}

std::vector<std::string> Arguments::paths(const std::string& key) {
  return may_name_files_ ? texts(key) : std::vector<std::string>();  // and then `finish` refuses the key
}

void Arguments::finish() const {
  for (const auto& member : members_->unread.items()) {
    if (member.value().is_null()) continue;
    throw UsageError(fmt::format("unknown option {}; here there {}", quote(member.key()),
                                 members_->asked.empty() ? "are none" : "are " + join(members_->asked)));
  }
}

}  // namespace topicsmith
