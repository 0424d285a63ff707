#include "topicsmith/workspace/calls/recording.h"

#include "topicsmith/store/json_struct.h"
#include "topicsmith/workspace/assigning.h"
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith {
namespace {

/// A table such as {"tags": 2} or {"label": ["a", "b"]} becomes the texts that would be typed.
Json recorded_items(const Option& option, const Json& value) {
  if (value.is_array()) return value;
  if (!value.is_object() || is_one_of(option.name, "regularizers seeded_topics")) return Json::array({value});
  const bool has_equals = option.label.find('=') != std::string_view::npos;
  Json items = Json::array();
  for (const auto& [key, entry] : Argument{value, option.name, option, {}}.entries()) {
    for (const Argument& item : entry.items())
      items.push_back(item.value.is_null() ? key : key + (has_equals ? "=" : ":") + item.written());
  }
  return items;
}

Json recorded_value(const Option& option, const Json& value) {
  const Argument given{value, option.name, option, {.is_typed = value.is_string()}};
  if (option.type == "flag" && value.is_string()) return given.flag();
  if (option.type == "integer") return given.integer(option.most);
  if (option.type != "integers") return value;
  std::vector<int> numbers;
  read_argument(given, numbers);
  return numbers;
}

std::vector<std::string> attachment_names(const Attachments& given) {
  const std::array<std::pair<const char*, bool>, 8> all{{{"documents", given.documents || given.token_lists},
                                                         {"clients", given.clients != nullptr},
                                                         {"groups", given.groups != nullptr},
                                                         {"tokenizer", given.tokenizer != nullptr},
                                                         {"lemmatizer", given.lemmatizer != nullptr},
                                                         {"regularizers", given.regularizer != nullptr},
                                                         {"measure", given.judge != nullptr},
                                                         {"vectors", !given.vectors.empty()}}};
  std::vector<std::string> names;
  for (const auto& [name, is_given] : all) {
    if (is_given) names.emplace_back(name);
  }
  return names;
}

}  // namespace

Invocation invocation_of(const PreparedCall& call, const Attachments& attachments) {
  const std::deque<Option>& declared = call.options.all();
  const bool model_keeps_them = is_one_of(call.operation, "build train bank_use");
  Json options = Json::object();
  for (const auto& [name, text] : call.options.given()) {
    const auto option = std::ranges::find(declared, name, &Option::name);
    if (option == declared.end() || is_one_of(name, "config training threads memory checkpoint_every") ||
        (model_keeps_them && option->group == "training"))
      continue;
    const Json value = Json::parse(text);
    if (!option->is_list) {
      options[name] = recorded_value(*option, value);
      continue;
    }
    for (const Json& item : recorded_items(*option, value)) options[name].push_back(item);
  }
  return {std::string(call.operation), dump_json(options), attachment_names(attachments)};
}

void record_stop_words(Invocation& call, std::span<const std::string> words) {
  constexpr std::size_t kMostWords = 5000;
  if (!call.options || words.empty() || words.size() > kMostWords) return;
  Json options = Json::parse(*call.options);
  options.erase("stop_words");
  options["more_stop_words"] = words;
  call.options = dump_json(options);
}

void record_default_topics(Invocation& call) {
  if (!call.options) return;
  Json options = Json::parse(*call.options);
  options[kDefaultTopicsKey] = true;
  call.options = dump_json(options);
}

void record_corrections(Invocation& call, std::span<const DocumentCorrection> corrections) {
  Json options;
  for (const DocumentCorrection& correction : corrections) {
    options["documents"].push_back(correction.document);
    options["topics"].push_back(correction.topics.empty() ? std::string(kNoTopic) : correction.topics.front());
  }
  call.operation = "assign";
  call.options = dump_json(options);
}

}  // namespace topicsmith
