#include "topicsmith/formats/json_lines.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

namespace dom = simdjson::dom;

std::string_view explain(simdjson::error_code error, std::string_view line) {
  line = trim(line);
  if (line.starts_with('[')) return "this is a JSON array, but each line must hold one object";
  if (!line.starts_with('{')) return "each line must hold one JSON object, and this one does not start with {";
  if (!line.ends_with('}')) return "the JSON object does not end on this line; each line must hold a whole one";
  switch (error) {
    case simdjson::UNESCAPED_CHARS:
      return "invalid JSON: a string holds a raw tab or control character, which must be escaped";
    case simdjson::STRING_ERROR:
      return "invalid JSON: a string has a bad backslash escape, or half of a surrogate pair";
    case simdjson::UNCLOSED_STRING:
      return "invalid JSON: a string is not closed, or holds a quotation mark that is not escaped";
    case simdjson::NUMBER_ERROR:
      return "invalid JSON: a number is malformed or too large; put it in quotation marks";
    case simdjson::DEPTH_ERROR:
      return "the JSON is nested more than 1,024 deep";
    default:
      return "invalid JSON: check the commas, colons and double quotation marks, and write null for NaN";
  }
}

/// Nothing for null.
std::optional<std::string> scalar_text(dom::element value, std::string_view field, const SourceLine& place) {
  if (value.is_null()) return std::nullopt;
  if (value.is_string()) return std::string(value.get_string().value_unsafe());
  if (value.is_array() || value.is_object()) {
    throw InputError(place, fmt::format("field {} holds {} where text or a number is needed", quote(field),
                                        value.is_array() ? "a list" : "an object"));
  }
  // A column of whole numbers with gaps is written as 7.0 by pandas, and must still match 7.
  if (value.type() == dom::element_type::DOUBLE) return fmt::format("{}", value.get_double().value_unsafe());
  return simdjson::minify(value);
}

/// The field's one value or list of values, without the nulls.
std::vector<std::string> values_of(dom::object object, std::string_view field, const SourceLine& place) {
  std::vector<std::string> values;
  const auto add = [&](dom::element value) {
    if (auto text = scalar_text(value, field, place)) values.push_back(std::move(*text));
  };
  dom::element value;
  dom::array list;
  if (object.at_key(field).get(value) != simdjson::SUCCESS) return values;
  if (value.get(list) != simdjson::SUCCESS) {
    add(value);
    return values;
  }
  for (const dom::element item : list) add(item);
  return values;
}

void add_field_tokens(dom::object object, const std::string& field, Record& record) {
  for (const std::string& value : values_of(object, field, record.place)) {
    const std::string_view token = trim(value);
    if (token.size() > kMaxTokenBytes) {
      throw InputError(record.place, fmt::format("field {} holds a value of over {} bytes. A modality is for tags and "
                                                 "names; name prose with --text",
                                                 quote(field), kMaxTokenBytes));
    }
    if (!token.empty()) record.tokens.push_back({std::string(token), record.modality_index(field)});
  }
}

}  // namespace

struct JsonLinesParser::Json {
  dom::parser parser;
};

JsonLinesParser::JsonLinesParser(FieldRoles roles) : json_(std::make_unique<Json>()), roles_(std::move(roles)) {
  for (std::vector<std::string>* names : {&roles_.text, &roles_.modalities}) {
    std::set<std::string> seen;
    std::erase_if(*names, [&](const std::string& name) { return !seen.insert(name).second; });
  }
}

JsonLinesParser::~JsonLinesParser() = default;

Record JsonLinesParser::parse(std::string_view line, const SourceLine& place) {
  dom::object object;
  if (const auto error = json_->parser.parse(line.data(), line.size()).get(object); error != simdjson::SUCCESS) {
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    throw InputError(place, explain(error, line));
  }
  Record record{.place = place};

  const std::string id_field = roles_.id.value_or("id");
  if (dom::element id; object.at_key(id_field).get(id) == simdjson::SUCCESS) {
    record.id = scalar_text(id, id_field, place).value_or("");
  }
  if (roles_.id_required && record.id.empty()) {
    throw InputError(place, "the id field " + quote(id_field) + " is missing or empty");
  }

  const bool has_title = !object["title"].is_object();  // a structured one stays an ordinary field
  if (has_title) record.text = join(values_of(object, "title", place), " ");
  record.title_bytes = static_cast<std::uint32_t>(record.text.size());
  for (const std::string& field : roles_.text) {
    if (field == "title") continue;
    for (const std::string& piece : values_of(object, field, place)) {
      if (!record.text.empty()) record.text += '\n';
      record.text += piece;
    }
  }
  const auto is_present = [&](const std::string& field) { return object[field].error() == simdjson::SUCCESS; };
  if (std::ranges::none_of(roles_.text, is_present) && without_text_.first++ == 0) without_text_.second = place;
  for (const std::string& field : roles_.modalities) add_field_tokens(object, field, record);

  for (const dom::key_value_pair field : object) {
    note_field(field.key);
    if (field.key == id_field || (has_title && field.key == "title") ||
        std::ranges::count(roles_.text, field.key) > 0) {
      continue;
    }
    record.fields.append(record.fields.empty() ? "{" : ",").append(simdjson::minify(field));
  }
  if (!record.fields.empty()) record.fields += '}';
  return record;
}

void JsonLinesParser::note_field(std::string_view name) {
  constexpr std::size_t kListed = 50;  // beyond this, only the fields with a role matter
  if (std::ranges::find(field_names_, name) != field_names_.end()) return;
  if (field_names_.size() < kListed || std::ranges::count(roles_.text, name) > 0 ||
      std::ranges::count(roles_.modalities, name) > 0) {
    field_names_.emplace_back(name);
  }
}

}  // namespace topicsmith
