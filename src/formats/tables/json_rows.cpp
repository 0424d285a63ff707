#include "topicsmith/formats/tables/json_rows.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/line_reader.h"

namespace topicsmith {
namespace {

namespace dom = simdjson::dom;

constexpr int kMaxJsonDepth = 1024;
constexpr std::string_view kTooDeep = "the JSON is nested more than 1,024 deep";

std::string_view explain(simdjson::error_code error, std::string_view item) {
  if (error == simdjson::DEPTH_ERROR) return kTooDeep;
  if (!item.starts_with('{')) return "a document must be a JSON object, and this does not start with {";
  if (!item.ends_with('}')) return "the JSON object does not end here. The file may be cut short";
  switch (error) {
    case simdjson::UNESCAPED_CHARS:
      return "invalid JSON: a string holds a raw tab or control character, which must be escaped";
    case simdjson::STRING_ERROR:
      return "invalid JSON: a string has a bad backslash escape, or half of a surrogate pair";
    case simdjson::UNCLOSED_STRING:
      return "invalid JSON: a string is not closed, or holds a quotation mark that is not escaped";
    case simdjson::NUMBER_ERROR:
      return "invalid JSON: a number is malformed or too large; put it in quotation marks";
    default:
      return "invalid JSON: check the commas, colons and double quotation marks";
  }
}

void add_value(dom::element value, Cell& cell) {
  if (value.is_string()) {
    cell.values.emplace_back(value.get_string().value_unsafe());
  } else if (value.is_array() || value.is_object()) {
    cell.shape = Cell::Shape::kNested;
  } else if (value.type() == dom::element_type::DOUBLE) {
    // A column of whole numbers with gaps is written as 7.0 by pandas, and must still match 7.
    cell.values.push_back(fmt::format("{}", value.get_double().value_unsafe()));
  } else if (!value.is_null()) {
    cell.values.push_back(simdjson::minify(value));
  }
}

Cell cell_of(std::string_view name, dom::element value) {
  Cell cell{std::string(name)};
  if (dom::array list; value.get(list) == simdjson::SUCCESS) {
    cell.shape = Cell::Shape::kList;
    for (const dom::element item : list) add_value(item, cell);
  } else {
    add_value(value, cell);
  }
  if (!value.is_string()) cell.json = simdjson::minify(value);
  return cell;
}

/// Finds where a value ends, so that simdjson can be given one document of an array of any size.
class ValueEnd {
 public:
  std::size_t operator()(std::string_view piece) {
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const char c = piece[i];
      if (in_string_) {
        in_string_ = escaped_ || c != '"';
        escaped_ = !escaped_ && c == '\\';
      } else {
        in_string_ = c == '"';
        depth_ += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
      }
      if (!in_string_ && (depth_ <= 0 || is_too_deep())) return i + 1;
    }
    return std::string_view::npos;
  }

  [[nodiscard]] bool is_too_deep() const { return depth_ > kMaxJsonDepth; }

 private:
  int depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

/// Python writes NaN and Infinity, which JSON lacks.
std::string without_nan(std::string_view item) {
  std::string json;
  while (!item.empty()) {
    std::size_t size =
        item.starts_with('"') ? ValueEnd()(item) : std::max<std::size_t>(item.find_first_of(" ,:[]{}\"\t\r\n"), 1);
    size = std::min(size, item.size());
    const std::string_view piece = item.substr(0, size);
    json += piece == "NaN" || piece == "Infinity" || piece == "-Infinity" ? "null" : piece;
    item.remove_prefix(size);
  }
  return json;
}

class JsonRows : public Stream<Row> {
 public:
  JsonRows(const Source& source, Reading& reading) : text_(source, reading) {
    const std::string_view head = trim(text_.head());
    const std::string_view first_line = trim(head.substr(0, head.find('\n')));
    by_lines_ = !head.starts_with('[') && (first_line.ends_with('}') || first_line.size() == head.size());
  }

  std::optional<Row> next() override {
    const auto item = by_lines_ ? text_.next_filled() : next_value();
    if (!item) return std::nullopt;
    dom::element value;
    auto error = parser_.parse(item->data(), item->size()).get(value);
    if (error != simdjson::SUCCESS) error = parser_.parse(without_nan(*item)).get(value);
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error != simdjson::SUCCESS || !(value.is_object() || value.is_string())) {
      throw InputError(text_.place(), explain(error, trim(*item)));
    }
    Row row{text_.place()};
    if (value.is_string()) {
      row.cells.push_back(cell_of("text", value));
      return row;
    }
    const dom::object object = value.get_object().value_unsafe();
    for (const dom::key_value_pair field : object) row.cells.push_back(cell_of(field.key, field.value));
    return row;
  }

 private:
  std::optional<std::string_view> next_value() {
    // What stands between values is only passed over; it starts with nothing when one value follows another.
    text_.next_item([&](std::string_view piece) {
      for (std::size_t i = 0; i < piece.size(); ++i) {
        if (piece[i] == (in_array_ ? ']' : '[')) {
          in_array_ = !in_array_;
        } else if (piece[i] != ',' && kWhitespace.find(piece[i]) == std::string_view::npos) {
          return i;
        }
      }
      return std::string_view::npos;
    });
    ValueEnd end;
    const auto item = text_.next_item([&](std::string_view piece) { return end(piece); });
    if (end.is_too_deep()) throw InputError(text_.place(), kTooDeep);
    if (!item && in_array_) throw InputError(text_.place(), "the JSON array does not end. The file may be cut short");
    return item;
  }

  LineReader text_;
  dom::parser parser_;
  bool by_lines_ = true;
  bool in_array_ = false;
};

}  // namespace

std::unique_ptr<Stream<Row>> read_json_rows(const Source& source, Reading& reading) {
  return std::make_unique<JsonRows>(source, reading);
}

Row parse_json_object(std::string_view json) {
  thread_local dom::parser parser;
  Row row;
  dom::object object;
  if (json.empty() || parser.parse(json.data(), json.size()).get(object) != simdjson::SUCCESS) return row;
  for (const dom::key_value_pair field : object) row.cells.push_back(cell_of(field.key, field.value));
  return row;
}

bool is_json(const FileStart& start) {
  const std::string_view text = start.trimmed;
  const std::size_t after_bracket = text.find_first_not_of(" \t\r\n", 1);
  return text.find_first_of("{[") == 0 &&
         (after_bracket == std::string_view::npos || text[after_bracket] == '{' || text[after_bracket] == '"');
}

}  // namespace topicsmith
