#include "topicsmith/formats/records/file_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/seen_set.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/unreadable.h"

namespace topicsmith {
namespace {

class FilesInTurn : public Stream<Row> {
 public:
  FilesInTurn(std::vector<Source> files, Reading& reading, OpenRows open)
      : files_(std::move(files)), reading_(reading), open_(std::move(open)), ids_(reading.options.scratch_folder) {}

  std::optional<Row> next() override {
    for (; position_ < files_.size(); ++position_) {
      try {
        if (!rows_) rows_ = open_(files_[position_]);
      } catch (const UnreadableFile& error) {
        if (files_.size() == 1) throw;
        skip_unreadable(error, reading_);
        continue;
      }
      if (std::optional<Row> row = rows_->next()) {
        make_id_distinct(*row);
        return row;
      }
      rows_.reset();
    }
    if (repeated_ > 0) {
      reading_.note(fmt::format("{}, first at {}. Such records are kept, and get #NUMBER added to their ids",
                                count_of(repeated_, "repeated id"), first_repeat_.describe()));
    }
    return std::nullopt;
  }

 private:
  void make_id_distinct(Row& row) {
    ++number_;
    const auto id = std::ranges::find(row.cells, "id", &Cell::name);
    if (id == row.cells.end() || id->values.size() != 1 || !ids_.add(id->values[0])) return;
    if (repeated_++ == 0) first_repeat_ = row.place;
    *id = text_cell("id", fmt::format("{}#{}", id->values[0], number_));
  }

  std::vector<Source> files_;
  Reading& reading_;
  OpenRows open_;
  std::size_t position_ = 0;
  std::unique_ptr<Stream<Row>> rows_;
  SeenSet ids_;
  std::uint64_t number_ = 0;
  std::uint64_t repeated_ = 0;
  SourceLine first_repeat_;
};

}  // namespace

std::unique_ptr<Stream<Row>> read_files_in_turn(std::vector<Source> files, Reading& reading, OpenRows open) {
  return std::make_unique<FilesInTurn>(std::move(files), reading, std::move(open));
}

Cell prose_cell(std::string own_name, std::string text, const InputOptions& options) {
  const std::vector<std::string>& named = options.text_fields();
  const bool is_text = std::ranges::count(named, "text", field_key) > 0 ||
                       (options.fields.text.empty() && std::ranges::count(named, own_name, field_key) == 0);
  return text_cell(is_text ? "text" : std::move(own_name), std::move(text));
}

void add_cell(Row& row, std::string name, std::string text) {
  if (!text.empty()) row.cells.push_back(text_cell(std::move(name), std::move(text)));
}

void add_cell(Row& row, std::string name, std::vector<std::string> items) {
  if (!items.empty()) row.cells.push_back({std::move(name), std::move(items), Cell::Shape::kList});
}

}  // namespace topicsmith
