#include "topicsmith/formats/tables/row_layout.h"

#include <simdjson.h>

#include <algorithm>
#include <tuple>

#include "topicsmith/base/number_codes.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/stored_fields.h"

namespace topicsmith {
namespace {

/// Where a document has a column's cell. The pieces of its text are numbered from kInText.
enum CellPlace : std::uint8_t { kInFields, kInId, kInTitle, kInNotes, kInOtherCell, kInText };

struct LayoutColumn {
  std::size_t fields_before = 0;  // that the layout does not list
  std::size_t place = kInFields;
  CellKind kind = CellKind::kText;
  std::string_view name;
  std::string_view field;

  void write(std::string& bytes) const {
    for (const std::size_t number : {fields_before, place, static_cast<std::size_t>(kind)}) put_number(number, bytes);
    put_text(name, bytes);
    put_text(field, bytes);
  }
  static LayoutColumn read(CodeReader& bytes) {
    return {bytes.number(), bytes.number(), static_cast<CellKind>(bytes.number()), bytes.text(), bytes.text()};
  }
};

std::string layout_start(std::size_t id_prefix, CellKind other_fields) {
  std::string bytes;
  put_number(id_prefix, bytes);
  put_number(static_cast<std::size_t>(other_fields), bytes);
  return bytes;
}

/// How a cell differs from what the document has of it.
struct CellNote {
  enum Change : std::uint8_t { kPadded, kReplaced, kLinesAsList };

  std::size_t column = 0;
  bool is_of_text = false;
  Change change = kPadded;
  CellKind kind = CellKind::kText;
  std::string_view format;
  std::string_view before;  // or in its place
  std::string_view after;

  void write(std::string& bytes) const {
    put_number(2 * column + (is_of_text ? 1 : 0), bytes);
    put_number(4 * static_cast<std::size_t>(kind) + change, bytes);
    for (const std::string_view text : {format, before, after}) put_text(text, bytes);
  }
  static CellNote read(CodeReader& bytes) {
    const std::size_t where = bytes.number();
    const std::size_t what = bytes.number();
    return {where / 2,    where % 2 == 1, static_cast<Change>(what % 4), static_cast<CellKind>(what / 4), bytes.text(),
            bytes.text(), bytes.text()};
  }
};

struct RowNotes {
  bool is_passage = false;
  std::vector<std::size_t> text_ends;  // of all the pieces but the last
  std::string cells;

  [[nodiscard]] std::string bytes() const {
    std::string all;
    if (!is_passage && text_ends.empty() && cells.empty()) return all;
    put_number(2 * text_ends.size() + (is_passage ? 1 : 0), all);
    for (const std::size_t end : text_ends) put_number(end, all);
    return all + cells;
  }
  static RowNotes read(std::string_view all) {
    if (all.empty()) return {};
    CodeReader bytes(all);
    const std::size_t start = bytes.number();
    RowNotes notes{start % 2 == 1};
    while (notes.text_ends.size() < start / 2) notes.text_ends.push_back(bytes.number());
    while (!bytes.empty()) CellNote::read(bytes).write(notes.cells);
    return notes;
  }

  /// Without the line break that joins it to the piece before.
  [[nodiscard]] std::string_view piece(std::string_view text, std::size_t title_bytes, std::size_t place) const {
    if (place == kInTitle) return text.substr(0, title_bytes);
    const std::size_t number = place - kInText;
    const std::size_t begin = title_bytes + (number == 0 ? 0 : text_ends.at(number - 1));
    const std::size_t end = number < text_ends.size() ? title_bytes + text_ends[number] : text.size();
    const std::size_t line_break = begin > 0 && begin < end ? 1 : 0;
    return text.substr(begin + line_break, end - begin - line_break);
  }
};

std::string lines_as_list(std::string_view text) { return json_list(split(text, "\n")); }

/// Of any value but a string.
CellKind kind_of_json(std::string_view json) {
  if (json == "null") return CellKind::kBlank;
  if (json == "true" || json == "false") return CellKind::kBoolean;
  return json.find_first_of("[{") == 0 ? CellKind::kJson : CellKind::kNumber;
}

/// Writes one row's notes, and its layout if that is asked for.
class RowEncoder {
 public:
  RowEncoder(const Row& row, const CellUses& uses, const Record& record, std::string* layout)
      : row_(row), uses_(uses), record_(record), layout_(layout) {
    for (std::size_t i = 0; i + 1 < uses.texts.size(); ++i) notes_.text_ends.push_back(uses.texts[i].end);
  }

  /// The layout lists every column.
  std::string under(std::span<const Heading> headings) {
    auto cell = row_.cells.begin();
    auto original = row_.originals.begin();
    const bool reads_all = layout_ != nullptr || !uses_.divided.empty() || lacks_id(uses_.id);
    for (std::size_t i = 0; i < headings.size() && (reads_all || original != row_.originals.end()); ++i) {
      const Cell* own = cell != row_.cells.end() && cell->name == headings[i].name ? &*cell++ : nullptr;
      const std::size_t place = headings[i].name.empty() ? std::size_t{kInNotes} : place_of(own);
      if (layout_ != nullptr)
        LayoutColumn{0, place, row_.usual_kind, headings[i].written, headings[i].name}.write(*layout_);
      if (original != row_.originals.end() && original->column == i) {
        note(*original++, own, place);
      } else if (const Cell* whole = undivided(own); whole != own) {
        note({i, row_.usual_kind, whole->values.front()}, own, place);
      } else if (lacks_id(own)) {
        note({i, row_.usual_kind == CellKind::kText ? CellKind::kBlank : row_.usual_kind}, own, place);
      }
    }
    return notes_.bytes();
  }

  /// Objects have any keys, so the layout lists only those that are no fields, and few rows need one of their own.
  std::string as_object() {
    std::size_t column = 0;
    std::size_t unlisted = 0;
    for (const Cell& cell : row_.cells) {
      const std::size_t place = place_of(&cell);
      if (cell.is_derived) {
        if (place == kInFields)
          LayoutColumn{std::exchange(unlisted, 0), kInOtherCell, CellKind::kText, "", cell.name}.write(*layout_);
      } else if (place != kInFields) {
        const bool is_number = place == kInId && !cell.json.empty() && cell.json == record_.id;
        const CellKind kind = is_number ? kind_of_json(cell.json) : CellKind::kText;
        LayoutColumn{std::exchange(unlisted, 0), place, kind, cell.name}.write(*layout_);
        if (!is_number) note_if_changed(column, cell, place);
        ++column;
      } else if (!is_stored_as_nothing(cell)) {
        if (undivided(&cell) != &cell) note_if_changed(column, cell, place);
        ++unlisted;
        ++column;
      }
    }
    return notes_.bytes();
  }

 private:
  [[nodiscard]] std::size_t place_of(const Cell* cell) const {
    if (cell == nullptr) return kInFields;
    if (cell == uses_.id) return kInId;
    if (cell == uses_.title) return kInTitle;
    const auto text = std::ranges::find(uses_.texts, cell, &CellUses::Text::cell);
    return text == uses_.texts.end() ? std::size_t{kInFields} : kInText + (text - uses_.texts.begin());
  }

  /// Whether it is a blank id, in whose place the document will have its number.
  [[nodiscard]] bool lacks_id(const Cell* cell) const {
    return cell != nullptr && cell == uses_.id && record_.id.empty();
  }

  [[nodiscard]] const Cell* undivided(const Cell* cell) const {
    const auto found = std::ranges::find(uses_.divided, cell, [](const auto& entry) { return entry.first; });
    return found == uses_.divided.end() ? cell : &found->second;
  }

  /// What the document has of a cell; nothing of a list among its fields.
  [[nodiscard]] std::optional<std::string_view> stored(const Cell* cell, std::size_t place) const {
    if (place == kInId) return record_.id;
    if (place == kInTitle || place >= kInText) return notes_.piece(record_.text, record_.title_bytes, place);
    if (cell == nullptr || cell->shape == Cell::Shape::kList || cell->values.empty()) return std::nullopt;
    return cell->values.front();
  }

  void note_if_changed(std::size_t column, const Cell& cell, std::size_t place) {
    const Cell& whole = *undivided(&cell);
    if (!whole.json.empty()) {
      note({column, kind_of_json(whole.json), whole.json == "null" ? "" : whole.json}, &cell, place);
    } else if (lacks_id(&cell)) {
      note({column, CellKind::kText}, &cell, place);
    } else if (whole.shape != Cell::Shape::kList && !whole.values.empty() && stored(&cell, place) != whole.values[0]) {
      note({column, CellKind::kText, whole.values[0]}, &cell, place);
    }
  }

  void note(const OriginalCell& original, const Cell* cell, std::size_t place) {
    const std::string_view text = original.text;
    CellNote made{original.column, place >= kInText, CellNote::kReplaced, original.kind, original.format, text};
    const std::string_view kept = stored(cell, place).value_or("");
    if (const std::size_t at = kept.empty() ? std::string_view::npos : text.find(kept); at != std::string_view::npos) {
      made.change = CellNote::kPadded;
      made.before = text.substr(0, at);
      made.after = text.substr(at + kept.size());
    } else if (made.is_of_text && original.kind == CellKind::kJson && lines_as_list(kept) == text) {
      made.change = CellNote::kLinesAsList;
      made.before = "";
    }
    made.write(notes_.cells);
  }

  const Row& row_;
  const CellUses& uses_;
  const Record& record_;
  std::string* layout_;
  RowNotes notes_;
};

/// A document's fields, in their order.
class FieldCursor {
 public:
  FieldCursor(const std::string& json, RowDetail detail) : detail_(detail) {
    thread_local simdjson::dom::parser parser;
    simdjson::dom::object object;
    if (json.empty() || parser.parse(json).get(object) != simdjson::SUCCESS) return;
    next_ = object.begin();
    left_ = object.size();
  }

  [[nodiscard]] bool empty() const { return left_ == 0; }
  [[nodiscard]] std::string_view name() const { return next_.key(); }
  [[nodiscard]] bool is_at(std::string_view field) const { return !empty() && name() == field; }
  void skip() {
    ++next_;
    --left_;
  }

  TableCell take(CellKind of_text) {
    const simdjson::dom::element value = next_.value();
    skip();
    if (value.is_null() || detail_ == RowDetail::kNames) return {CellKind::kBlank};
    if (value.is_string()) return {of_text, std::string(value.get_string().value_unsafe())};
    std::string json = value.is_int64() ? std::to_string(value.get_int64().value_unsafe()) : simdjson::minify(value);
    return {kind_of_json(json), std::move(json)};
  }

 private:
  RowDetail detail_;
  simdjson::dom::object::iterator next_;
  std::size_t left_ = 0;
};

void apply_notes(std::string_view notes, std::span<NamedCell> row) {
  for (CodeReader bytes(notes); !bytes.empty();) {
    const CellNote note = CellNote::read(bytes);
    if (note.column >= row.size()) continue;
    TableCell& cell = row[note.column].cell;
    cell.kind = note.kind;
    cell.format = note.format;
    if (note.kind == CellKind::kCode) {
      cell.digits = note.change == CellNote::kPadded ? cell.text : std::string(note.before);
    } else if (note.change == CellNote::kPadded) {
      cell.text.insert(0, note.before).append(note.after);
    } else {
      cell.text = note.change == CellNote::kReplaced ? std::string(note.before) : lines_as_list(cell.text);
    }
  }
}

/// Whether a field is followed by another as passage_record adds them.
bool is_id_of_whole(std::string_view name, const FieldCursor& next) {
  return name.ends_with("document_id") && !next.empty() && next.name().ends_with("passage");
}

}  // namespace

void RowRecorder::record(const Row& row, const CellUses& uses, Record& record) {
  const bool is_known = row.headings && row.headings == headings_;
  std::string layout = layout_start(id_prefix_, CellKind::kText);
  RowEncoder encoder(row, uses, record, is_known ? nullptr : &layout);
  record.cell_notes = row.headings ? encoder.under(*row.headings) : encoder.as_object();
  if (!is_known && (!layout_ || *layout_ != layout)) layout_ = std::make_shared<const std::string>(std::move(layout));
  if (!is_known) headings_ = row.headings;
  record.layout = layout_;
}

std::string passage_notes(const Record& whole, Range bytes) {
  RowNotes notes = RowNotes::read(whole.cell_notes);
  notes.is_passage = true;
  for (std::size_t& end : notes.text_ends) {
    end = std::clamp(end, bytes.begin, bytes.end) - bytes.begin;
    if (end > 0 && whole.title_bytes > 0) ++end;  // the line break
  }
  const std::string all = std::exchange(notes.cells, {});
  for (CodeReader cells(all); !cells.empty();) {
    if (const CellNote note = CellNote::read(cells); !note.is_of_text) note.write(notes.cells);
  }
  return notes.bytes();
}

std::vector<std::string> column_keys(const Record& record, bool with_id) {
  std::vector<std::string> keys;
  for (FieldCursor fields(record.fields, RowDetail::kNames); !fields.empty(); fields.skip())
    keys.push_back(field_key(fields.name()));
  if (!record.layout) return keys;
  CodeReader columns(*record.layout);
  std::ignore = columns.number();  // the two of layout_start
  std::ignore = columns.number();
  while (!columns.empty()) {
    const LayoutColumn column = LayoutColumn::read(columns);
    if (with_id || column.place != kInId) keys.push_back(field_key(column.name));
  }
  return keys;
}

std::string plain_layout(std::string_view id, std::string_view title, std::string_view text, CellKind fields) {
  std::string layout = layout_start(0, fields);
  for (const auto& [name, place] : {std::pair(id, kInId), {title, kInTitle}, {text, kInText}}) {
    if (!name.empty()) LayoutColumn{0, place, place == kInId ? fields : CellKind::kText, name}.write(layout);
  }
  return layout;
}

void restore_row(const Document& document, std::string_view layout, RowDetail detail, std::vector<NamedCell>& row) {
  const bool has_cells = detail == RowDetail::kCells;
  const RowNotes notes = RowNotes::read(document.cell_notes());
  const std::string text = has_cells ? document.text() : "";
  FieldCursor fields(document.fields(), detail);
  CodeReader columns(layout);
  std::string_view id = document.id().substr(columns.number());
  if (notes.is_passage) id = id.substr(0, id.rfind('#'));
  const auto of_other_fields = static_cast<CellKind>(columns.number());
  const auto add_field_cell = [&] { row.push_back({std::string(fields.name()), fields.take(of_other_fields)}); };

  row.clear();
  bool has_id = false;
  while (!columns.empty()) {
    const LayoutColumn column = LayoutColumn::read(columns);
    for (std::size_t i = 0; i < column.fields_before && !fields.empty(); ++i) add_field_cell();
    if (column.place == kInOtherCell) {
      if (fields.is_at(column.field)) fields.skip();
      continue;
    }
    TableCell& cell = row.emplace_back(NamedCell{std::string(column.name), {column.kind}}).cell;
    if (column.place == kInFields && fields.is_at(column.field)) cell = fields.take(column.kind);
    if (column.place == kInId) cell.text = id;
    if (has_cells && (column.place == kInTitle || column.place >= kInText))
      cell.text = notes.piece(text, document.title_bytes(), column.place);
    if (!column.field.empty() && cell.kind == CellKind::kText && cell.text.empty()) cell.kind = CellKind::kBlank;
    has_id = has_id || column.place == kInId;
  }
  // A passage's field with the id of its whole repeats the id's column. Any such pair before the last is the user's.
  std::optional<std::ptrdiff_t> repeated_id;
  while (!fields.empty()) {
    add_field_cell();
    if (is_id_of_whole(row.back().name, fields)) repeated_id = std::ssize(row) - 1;
  }
  if (notes.is_passage && has_id && repeated_id) row.erase(row.begin() + *repeated_id);
  if (has_cells) apply_notes(notes.cells, row);
}

}  // namespace topicsmith
