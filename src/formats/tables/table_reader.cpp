#include "topicsmith/formats/tables/table_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/source.h"
#include "topicsmith/formats/tables/cell_lists.h"
#include "topicsmith/formats/tables/prose_field.h"
#include "topicsmith/formats/tables/row_layout.h"
#include "topicsmith/formats/tables/stored_fields.h"

namespace topicsmith {
namespace {

std::string json_of(const Cell& cell) {
  if (!cell.json.empty()) return cell.json;
  return cell.shape == Cell::Shape::kList ? json_list(cell.values) : json_string(cell.values.front());
}

std::span<const std::string> plain_values(const Cell* cell, const SourceLine& place) {
  if (cell == nullptr) return {};
  if (cell->shape == Cell::Shape::kNested) {
    throw InputError(place,
                     fmt::format("field {} holds an object or nested list where text or a number is needed. From "
                                 "pandas, save with orient='records'",
                                 quote(cell->name)));
  }
  return cell->values;
}

class TableReader : public Stream<Record> {
 public:
  /// `rest` may be null.
  TableReader(std::vector<Row> sample, std::unique_ptr<Stream<Row>> rest, Reading& reading)
      : rows_(std::move(rest)), reading_(reading), roles_(reading.options.fields), sample_(std::move(sample)) {
    if (sample_.empty()) return;
    roles_ = choose_roles(sample_, reading_);
    for (const std::string& field : roles_.modalities)
      separators_.push_back(choose_list_separator(sample_, field, reading_));
  }

  std::optional<Record> next() override {
    if (position_ < sample_.size()) {
      Row row = std::move(sample_[position_++]);
      return record_of(row);
    }
    if (auto row = rows_ ? rows_->next() : std::nullopt) return record_of(*row);
    if (without_text_ > 0) {
      reading_.note(fmt::format("the field {} is missing from {}, first at {}", quote(join(roles_.text)),
                                count_of(without_text_, "document"), first_without_text_.describe()));
    }
    return std::nullopt;
  }

 private:
  Record record_of(Row& row) {
    Record record{.place = row.place};
    const Cell* id = row.find(roles_.id.value_or("id"));
    const auto ids = plain_values(id, row.place);
    if (ids.size() > 1) throw InputError(row.place, "the id field " + quote(id->name) + " holds a list");
    if (!ids.empty()) record.id = ids.front();
    if (reading_.options.fields.id && record.id.empty()) {
      std::vector<std::string> names;
      for (const Cell& cell : row.cells) names.push_back(cell.name);
      throw InputError(row.place,
                       "the id field " + quote(*roles_.id) + " is missing or empty. The fields are " + join(names));
    }
    record.date = row.value(roles_.date.value_or("date"));
    uses_.id = id;
    uses_.divided.clear();
    for (std::size_t i = 0; i < roles_.modalities.size(); ++i) add_tokens(row, i, record);

    add_text(row, record);
    for (const Cell& cell : row.cells) {
      note_field(cell.name);
      const bool is_used =
          &cell == id || &cell == uses_.title || std::ranges::count(uses_.texts, &cell, &CellUses::Text::cell) > 0;
      if (!is_used && !is_stored_as_nothing(cell)) add_field(record.fields, cell.name, json_of(cell));
    }
    recorder_.record(row, uses_, record);
    return record;
  }

  void add_text(const Row& row, Record& record) {
    const Cell* title = row.find("title");
    if (title != nullptr && title->shape == Cell::Shape::kNested) title = nullptr;  // it stays an ordinary field
    record.text = trim(join(plain_values(title, row.place), " "));
    record.title_bytes = static_cast<std::uint32_t>(record.text.size());
    uses_.title = title;
    uses_.texts.clear();
    bool has_text = false;
    for (const std::string& field : roles_.text) {
      const Cell* cell = row.find(field);
      has_text = has_text || cell != nullptr;
      for (const std::string& piece : plain_values(cell == title ? nullptr : cell, row.place)) {
        if (!record.text.empty() && !piece.empty()) record.text += '\n';
        record.text += piece;
      }
      uses_.texts.push_back({cell, record.text.size() - record.title_bytes});
    }
    if (!has_text && without_text_++ == 0) first_without_text_ = row.place;
  }

  void add_tokens(Row& row, std::size_t modality, Record& record) {
    const std::string& field = roles_.modalities[modality];
    auto* cell = const_cast<Cell*>(row.find(field));
    if (cell != nullptr && cell->shape != Cell::Shape::kList && cell->values.size() == 1 &&
        !separators_[modality].empty()) {
      Cell list{cell->name, split_list(cell->values.front(), separators_[modality]), Cell::Shape::kList, "",
                cell->is_derived};
      uses_.divided.emplace_back(cell, std::exchange(*cell, std::move(list)));
    }
    for (const std::string& value : plain_values(cell, row.place)) {
      const std::string_view token = trim(value);
      if (token.size() > kMaxTokenBytes) {
        throw InputError(row.place, fmt::format("field {} holds a value of over {} bytes. A modality is for tags and "
                                                "names; name prose with ‹text›",
                                                quote(field), kMaxTokenBytes));
      }
      if (!token.empty()) record.tokens.push_back({std::string(token), record.modality_index(field)});
    }
  }

  void note_field(const std::string& name) {
    constexpr std::size_t kListed = 50;  // beyond this, only the fields with a role matter
    std::vector<std::string>& names = reading_.field_names;
    if (std::ranges::find(names, name) != names.end()) return;
    const std::string key = field_key(name);
    if (names.size() < kListed || std::ranges::count(roles_.text, key, field_key) > 0 ||
        std::ranges::count(roles_.modalities, key, field_key) > 0 || key == field_key(roles_.date.value_or("date"))) {
      names.push_back(name);
    }
  }

  std::unique_ptr<Stream<Row>> rows_;
  Reading& reading_;
  FieldRoles roles_;
  std::vector<std::string> separators_;  // by modality
  CellUses uses_;                        // of the current row
  RowRecorder recorder_{reading_.options.prefix().size()};
  std::vector<Row> sample_;
  std::size_t position_ = 0;
  std::uint64_t without_text_ = 0;
  SourceLine first_without_text_;
};

}  // namespace

std::vector<Row> sample_rows(Stream<Row>& rows) {
  std::vector<Row> sample;
  for (std::size_t bytes = 0; sample.size() < 1000 && bytes < 8 * kPieceBytes;) {
    auto row = rows.next();
    if (!row) break;
    for (const Cell& cell : sample.emplace_back(std::move(*row)).cells) {
      bytes += sizeof(Cell) + cell.json.size();
      for (const std::string& value : cell.values) bytes += value.size();
    }
  }
  return sample;
}

FieldRoles choose_roles(std::span<Row> sample, Reading& reading) {
  const auto has = [&](const std::string& name) {
    return std::ranges::any_of(sample, [&](const Row& row) { return row.find(name) != nullptr; });
  };
  FieldRoles roles = reading.options.fields;
  const FieldRoles& usual = reading.options.usual_fields;
  if (!roles.id && usual.id && has(*usual.id)) roles.id = usual.id;
  if (!roles.date && usual.date && has(*usual.date)) roles.date = usual.date;
  if (roles.text.empty() && std::ranges::any_of(usual.text, has)) {
    roles.text = usual.text;
  }
  if (roles.text.empty() && has("text")) roles.text = {"text"};
  if (roles.text.empty()) {
    reading.found_fields.text = roles.text = {guess_prose_field(sample, roles)};
    reading.note(fmt::format("there is no field 'text', so the prose is read from {}; ‹text› names another",
                             quote(roles.text.front())));
  }
  const Cell* only_text = sample.size() == 1 ? sample[0].find(roles.text.front()) : nullptr;
  if (only_text != nullptr && !only_text->json.empty() && only_text->values.size() > 1) {
    throw InputError(sample[0].place,
                     "the only object has a list as its " + quote(only_text->name) +
                         ". Give each document an object of its own; from pandas, save with orient='records'");
  }
  for (std::vector<std::string>* names : {&roles.text, &roles.modalities}) {
    std::set<std::string> seen;
    std::erase_if(*names, [&](const std::string& name) { return !seen.insert(field_key(name)).second; });
  }
  return roles;
}

std::unique_ptr<Stream<Record>> read_sample(std::vector<Row> sample, Reading& reading) {
  return std::make_unique<TableReader>(std::move(sample), nullptr, reading);
}

std::unique_ptr<Stream<Record>> read_table(std::unique_ptr<Stream<Row>> rows, Reading& reading) {
  std::vector<Row> sample = sample_rows(*rows);
  return std::make_unique<TableReader>(std::move(sample), std::move(rows), reading);
}

}  // namespace topicsmith
