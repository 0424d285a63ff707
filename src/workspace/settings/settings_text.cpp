#include "topicsmith/workspace/settings/settings_text.h"

#include <fmt/core.h>

#include "topicsmith/store/settings_json.h"
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith {
namespace {

/// The shortest that Amount::parse reads as the very same number.
std::string amount_text(Amount amount) {
  if (!amount.is_share) return number_as_typed(amount.value);
  std::string text;
  for (int digits = 15; digits <= 17 && (text.empty() || Amount::parse(text, "") != amount); ++digits)
    text = fmt::format("{:.{}g}%", amount.value * 100, digits);
  return text;
}

Json keys_that_differ(const Json& table, const Json& defaults) {
  Json differing = Json::object();
  for (const auto& [key, value] : table.items()) {
    if (value != defaults.value(key, Json())) differing[key] = value;
  }
  return differing;
}

Json regularizer_keys(const RegularizerSpec& spec) {
  Json keys{{"name", spec.name()}, {"tau", spec.tau}};
  keys.update(keys_that_differ(spec, RegularizerSpec::named(spec.name(), 1)));
  if (spec.sparsity) {
    keys["name"] = spec.acts_on_phi() ? "SparsePhi" : "SparseTheta";
    keys.erase("tau");
  }
  return keys;
}

void add_reading_keys(const UsualReading& reading, Json& keys) {
  if (reading.extension) keys["format"] = reading.format;
  if (reading.delimiter) keys["delimiter"] = std::string(1, *reading.delimiter);
  if (reading.list_separator)
    keys["list_separator"] = reading.list_separator->empty() ? "none" : *reading.list_separator;
  keys.update(keys_that_differ({{"encoding", reading.encoding},
                                {"id_prefix", reading.id_prefix},
                                {"sheet", reading.sheet},
                                {"records", reading.records},
                                {"header", reading.header},
                                {"quotes", reading.quotes},
                                {"date_order", reading.date_order},
                                {"has_ids", reading.ids},
                                {"vocab", reading.vocabulary},
                                {"zero_based", reading.zero_based},
                                {"transpose", reading.transpose}},
                               {{"id_prefix", ""},
                                {"header", true},
                                {"quotes", true},
                                {"has_ids", true},
                                {"zero_based", false},
                                {"transpose", false}}));
}

void add_profile_keys(const Profiling& profiling, Json& keys) {
  const TransactionColumns& columns = profiling.columns;
  const ProfileRules& rules = profiling.rules;
  keys.update({{"format", "transactions"},
               {"client", columns.client},
               {"code", columns.code},
               {"amount", columns.amount},
               {"quantity", columns.quantity},
               {"date", columns.date},
               {"min_purchases", rules.min_purchases}});
  if (columns.amount) keys["spending"] = profiling.negative ? "negative" : "positive";
  if (profiling.decimal) keys["decimal"] = profiling.decimal == ',' ? "comma" : "point";
  if (rules.weight) keys["weight"] = name_of(*rules.weight);
  if (rules.per) keys["per"] = name_of(*rules.per);
  if (rules.bands) keys["bands"] = true;
  if (rules.linked) keys["linked"] = true;
  if (!rules.excluded.empty()) keys["exclude"] = rules.excluded;
}

std::string toml_key(const std::string& key) {
  const bool is_bare =
      !key.empty() && key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
  return is_bare ? key : display_string(key);
}

std::string toml_value(const Json& value) {
  if (value.is_string()) return display_string(value.get<std::string>());
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> items;
  for (const auto& [key, item] : value.items()) {
    if (!item.is_null()) items.push_back((value.is_object() ? toml_key(key) + " = " : "") + toml_value(item));
  }
  return value.is_object() ? "{" + join(items) + "}" : "[" + join(items) + "]";
}

}  // namespace

Json modality_texts(std::span<const ModalityChoice> choices) {
  Json texts = Json::array();
  for (const ModalityChoice& choice : choices)
    texts.push_back(choice.weight ? choice.name + ":" + amount_text(*choice.weight) : choice.name);
  return texts;
}

Json training_keys(const TrainSettings& settings) {
  Json keys = keys_that_differ(settings, TrainSettings());
  if (!settings.modalities.empty()) keys["modalities"] = modality_texts(settings.modalities);
  for (std::size_t i = 0; i < settings.regularizers.size(); ++i)
    keys["regularizers"][i] = regularizer_keys(settings.regularizers[i]);
  return keys;
}

Json import_keys(const CorpusDescription& about) {
  const FrequencyFilter& filter = about.filter;
  Json keys{
      {"id", about.fields.id}, {"date", about.fields.date}, {"split", about.split}, {"max_words", filter.max_words}};
  if (!about.fields.text.empty()) keys["text"] = about.fields.text;
  add_reading_keys(about.reading, keys);
  if (about.profiling) add_profile_keys(*about.profiling, keys);
  if (about.analyzer.language != "auto") keys["language"] = about.analyzer.language;
  if (!about.analyzer.stop_words) keys["default_stop_words"] = false;
  if (about.analyzer.prose && about.phrases == false) keys["phrases"] = false;
  if (filter.min_df) keys["min_df"] = amount_text(*filter.min_df);
  if (filter.max_df) keys["max_df"] = amount_text(*filter.max_df);
  if (about.info.vectors) keys["encoder"] = about.info.vectors->encoder;
  return keys_that_differ(keys, Json::object());
}

std::string toml_lines(const Json& keys) {
  constexpr std::size_t kWidth = 100;
  std::string text;
  for (const auto& [key, value] : keys.items()) {
    std::string line = toml_key(key) + " = " + toml_value(value);
    if (value.is_array() && line.size() > kWidth) {
      text += toml_key(key) + " = [\n";
      line = " ";
      for (const Json& item : value) {
        const std::string next = " " + toml_value(item) + ",";
        if (line.size() > 1 && (item.is_object() || line.size() + next.size() > kWidth))
          text += std::exchange(line, " ") + "\n";
        line += next;
      }
      line += "\n]";
    }
    text += line + "\n";
  }
  return text;
}

}  // namespace topicsmith
