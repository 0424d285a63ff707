#include "topicsmith/formats/tables/json_rows.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/records/json_records.h"

namespace topicsmith {
namespace {

namespace dom = simdjson::dom;

std::string_view explain(simdjson::error_code error, std::string_view item) {
  if (error == simdjson::DEPTH_ERROR) return kJsonTooDeep;
  if (!item.starts_with('{')) return "a document must be a JSON object, and this does not start with {";
  if (!item.ends_with('}')) return "the JSON object does not end here. The file may be cut short";
  switch (error) {
    case simdjson::UNESCAPED_CHARS:
      return "invalid JSON: a string holds a raw tab or control character, which must be escaped";
    case simdjson::STRING_ERROR:
      return "invalid JSON: a string has a bad backslash escape";
    case simdjson::UNCLOSED_STRING:
      return "invalid JSON: a string is not closed, or holds a quotation mark that is not escaped";
    case simdjson::NUMBER_ERROR:
      return "invalid JSON: a number is malformed; put it in quotation marks";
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
  } else if (value.is_int64()) {
    cell.values.push_back(std::to_string(value.get_int64().value_unsafe()));
  } else if (!value.is_null()) {
    cell.values.push_back(simdjson::minify(value));
  }
}

void add_values(dom::element value, Cell& cell) {
  if (dom::array list; value.get(list) == simdjson::SUCCESS) {
    cell.shape = Cell::Shape::kList;
    for (const dom::element item : list) add_value(item, cell);
  } else {
    add_value(value, cell);
  }
}

Cell cell_of(std::string_view name, dom::element value) {
  Cell cell{std::string(name)};
  add_values(value, cell);
  if (!value.is_string()) cell.json = value.is_int64() ? cell.values.front() : simdjson::minify(value);
  return cell;
}

/// The text of a list such as ["plain ", {"type": "bold", "text": "marked"}]; nothing for any other value.
/// Objects that follow each other with no space between them are taken for paragraphs.
std::optional<std::string> join_pieces(dom::element value) {
  dom::array list;
  if (value.get(list) != simdjson::SUCCESS) return std::nullopt;
  std::string text;
  bool has_object = false;
  bool after_object = false;
  for (const dom::element item : list) {
    std::string_view piece;
    if (item.get(piece) != simdjson::SUCCESS && item["text"].get(piece) != simdjson::SUCCESS) {
      if (item["type"].error() != simdjson::SUCCESS) return std::nullopt;
      continue;  // such as a picture
    }
    const bool touches =
        !text.empty() && !text.ends_with(' ') && !text.ends_with('\n') && piece.find_first_of(" \n") != 0;
    if (std::exchange(after_object, item.is_object()) && item.is_object() && touches) text += '\n';
    has_object = has_object || item.is_object();
    text += piece;
  }
  return has_object ? std::optional(text) : std::nullopt;
}

class NestedCells {
 public:
  /// `name` is that of a cell, whose own plain values are not wanted.
  void add_within(const std::string& name, dom::element value, bool in_list = false) {
    constexpr std::size_t kMaxNameBytes = 200;  // or a deep object's names would take quadratic space
    if (dom::array list; value.get(list) == simdjson::SUCCESS) {
      for (const dom::element item : list) add_within(name, item, true);
    } else if (dom::object object; value.get(object) == simdjson::SUCCESS) {
      for (const dom::key_value_pair field : object) {
        if (name.size() + field.key.size() < kMaxNameBytes)
          add(name + "." + std::string(field.key), field.value, in_list);
      }
    }
  }

  std::vector<Cell> cells;

 private:
  void add(const std::string& name, dom::element value, bool in_list) {
    Cell own = value.is_object() ? Cell{} : values_of(value);
    if (!own.values.empty()) {
      const auto [entry, is_new] = indices_.try_emplace(name, cells.size());
      if (is_new) cells.push_back({name, {}, in_list ? Cell::Shape::kList : own.shape});
      std::ranges::move(own.values, std::back_inserter(cells[entry->second].values));
    }
    add_within(name, value, in_list);
  }

  static Cell values_of(dom::element value) {
    if (std::optional<std::string> text = join_pieces(value)) return text_cell("", std::move(*text));
    Cell cell;
    add_values(value, cell);
    if (value.is_array()) cell.shape = Cell::Shape::kList;  // of its plain values, even beside nested ones
    return cell;
  }

  StringMap<std::size_t> indices_;
};

class JsonRows : public Stream<Row> {
 public:
  JsonRows(Source source, Reading& reading, std::optional<std::string> path, std::string owner_field)
      : source_(std::move(source)), reading_(reading), text_(source_, reading), owner_field_(std::move(owner_field)) {
    const std::string_view head = trim(text_.head().substr(script_prefix(text_.head())));
    const std::string_view first_line = trim(head.substr(0, head.find('\n')));
    const bool has_more_lines = first_line.size() < head.size();
    const bool goes_on = trim(head.substr(first_line.size(), 100)).find_first_of(",]}") == 0;
    const bool by_lines = script_prefix(text_.head()) == 0 && !head.starts_with('[') &&
                          ((first_line.ends_with('}') && !goes_on) || !has_more_lines);
    const bool is_one_object = head.starts_with('{') && !(by_lines && has_more_lines);
    // Of many objects the first tell, and only the start of a pipe can be read twice.
    if (!path && reading.options.usual.records &&
        has_usual_records(is_one_object && source_.size ? source_ : memory_source(source_.name, std::string(head)),
                          reading)) {
      path = reading.options.usual.records;
    }
    if (!path && is_one_object && !reading.options.in_memory &&
        (head.find('[') != std::string_view::npos || head.size() > kPieceBytes / 2)) {
      path = find_records_path(source_, reading);
    }
    path_ = trim(path.value_or(""), ".");
    if (!by_lines || !path_.empty()) records_.emplace(text_, path_);
  }

  std::optional<Row> next() override {
    const auto item = records_ ? records_->next() : text_.next_filled();
    if (!item) {
      if (reading_.options.records && !path_.empty() && !records_->found_path())
        refuse_records_path(source_, path_, reading_);
      return std::nullopt;
    }
    Row row = parse(*item);
    if (records_ && !records_->any_key().empty() && row.find("id") == nullptr)
      row.cells.push_back(text_cell("id", records_->any_key()));
    if (!owner_field_.empty() && records_) row.cells.push_back(text_cell(owner_field_, records_->owner()));
    if (has_nested_) add_named_cells(row);
    return row;
  }

 private:
  Row parse(std::string_view item) {
    dom::element value;
    auto error = parser_.parse(item.data(), item.size()).get(value);
    if (error != simdjson::SUCCESS) error = parser_.parse(mend_json(item)).get(value);
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error != simdjson::SUCCESS || !(value.is_object() || value.is_string())) {
      throw InputError(text_.place(), explain(error, trim(item)));
    }
    Row row{text_.place()};
    has_nested_ = false;
    if (value.is_string()) {
      row.cells.push_back(cell_of("text", value));
      return row;
    }
    const dom::object object = value.get_object().value_unsafe();
    row.cells.reserve(object.size());
    for (const dom::key_value_pair field : object) {
      Cell& cell = row.cells.emplace_back(cell_of(field.key, field.value));
      if (cell.shape != Cell::Shape::kNested) continue;
      has_nested_ = true;
      if (!field.value.is_array() || !is_prose(cell.name)) continue;
      if (std::optional<std::string> text = join_pieces(field.value)) cell = text_cell(cell.name, std::move(*text));
    }
    if (!std::ranges::equal(row.cells, distinct_keys_, {}, &Cell::name)) drop_repeated_keys(row);
    return row;
  }

  [[nodiscard]] bool is_prose(const std::string& name) const {
    const std::string key = field_key(name);
    return key == "text" || std::ranges::count(reading_.options.fields.text, key, field_key) > 0 ||
           std::ranges::count(reading_.options.usual_fields.text, key, field_key) > 0;
  }

  /// The last value holds, as in Python, JavaScript and jq.
  void drop_repeated_keys(Row& row) {
    std::vector<std::pair<std::string_view, std::size_t>> keys;
    for (const Cell& cell : row.cells) keys.emplace_back(cell.name, keys.size());
    std::ranges::sort(keys);
    std::vector<bool> is_replaced(keys.size());
    for (std::size_t i = 1; i < keys.size(); ++i) is_replaced[keys[i - 1].second] = keys[i - 1].first == keys[i].first;
    distinct_keys_.clear();
    std::vector<Cell> kept;
    kept.reserve(keys.size());
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (!is_replaced[i]) {
        distinct_keys_.push_back(kept.emplace_back(std::move(row.cells[i])).name);
      } else if (!std::exchange(noted_repeat_, true)) {
        reading_.note(fmt::format("{}: the key {} is repeated. Wherever a key is, only its last value is read",
                                  row.place.describe(), quote(row.cells[i].name)));
      }
    }
    row.cells = std::move(kept);
  }

  /// Only the nested fields that have a role are taken out. The others are stored as they stand.
  void add_named_cells(Row& row) const {
    for (const FieldRoles* roles : std::initializer_list<const FieldRoles*>{
             &reading_.options.fields, &reading_.options.usual_fields, &reading_.found_fields}) {
      for (const std::string& name : roles->text) add_nested_cell(row, name);
      for (const std::string& name : roles->modalities) add_nested_cell(row, name);
      if (roles->id) add_nested_cell(row, *roles->id);
      if (roles->date) add_nested_cell(row, *roles->date);
    }
  }

  Source source_;
  Reading& reading_;
  LineReader text_;
  std::string owner_field_;
  std::string path_;
  std::optional<JsonRecords> records_;  // none for JSON Lines
  dom::parser parser_;
  std::vector<std::string> distinct_keys_;  // of the last row, which the next will mostly have too
  bool has_nested_ = false;                 // the last row
  bool noted_repeat_ = false;
};

}  // namespace

std::unique_ptr<Stream<Row>> read_json_rows(const Source& source, Reading& reading) {
  return std::make_unique<JsonRows>(source, reading, reading.options.records, "");
}

std::unique_ptr<Stream<Row>> read_json_rows_at(const Source& source, Reading& reading, std::string path,
                                               std::string owner_field) {
  return std::make_unique<JsonRows>(source, reading, std::move(path), std::move(owner_field));
}

Row parse_json_object(std::string_view json) {
  thread_local dom::parser parser;
  Row row;
  dom::object object;
  if (json.empty() || parser.parse(json.data(), json.size()).get(object) != simdjson::SUCCESS) return row;
  NestedCells nested;
  for (const dom::key_value_pair field : object) {
    const Cell& cell = row.cells.emplace_back(cell_of(field.key, field.value));
    if (cell.shape == Cell::Shape::kNested) nested.add_within(cell.name, field.value);
  }
  std::ranges::move(nested.cells, std::back_inserter(row.cells));
  return row;
}

std::vector<std::string> json_field_values(std::string_view json, std::string_view name) {
  if (name.find('.') != std::string_view::npos) {
    const Row row = parse_json_object(json);
    const Cell* cell = row.find(name);
    return cell == nullptr ? std::vector<std::string>() : cell->values;
  }
  thread_local dom::parser parser;
  dom::object object;
  if (json.empty() || parser.parse(json.data(), json.size()).get(object) != simdjson::SUCCESS) return {};
  if (dom::element value; object.at_key(name).get(value) == simdjson::SUCCESS) return cell_of(name, value).values;
  const std::string key = field_key(name);
  for (const dom::key_value_pair field : object) {
    if (field_key(field.key) == key) return cell_of(name, field.value).values;
  }
  return {};
}

std::vector<Cell> nested_cells(const Row& row) {
  thread_local dom::parser parser;
  NestedCells nested;
  for (const Cell& cell : row.cells) {
    dom::element value;
    if (cell.shape == Cell::Shape::kNested && parser.parse(cell.json).get(value) == simdjson::SUCCESS)
      nested.add_within(cell.name, value);
  }
  return std::move(nested.cells);
}

void add_nested_cell(Row& row, const std::string& name) {
  if (name.find('.') == std::string::npos || row.find(name) != nullptr) return;
  const Row within{{}, nested_cells(row)};
  if (const Cell* cell = within.find(name)) row.cells.emplace_back(*cell).is_derived = true;
}

bool is_json(const FileStart& start) {
  const std::string_view text = start.trimmed;
  const std::size_t after_bracket = text.find_first_not_of(" \t\r\n", 1);
  return script_prefix(text) > 0 ||
         (text.find_first_of("{[") == 0 &&
          (after_bracket == std::string_view::npos || text[after_bracket] == '{' || text[after_bracket] == '"'));
}

}  // namespace topicsmith
