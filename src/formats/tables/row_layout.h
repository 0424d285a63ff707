#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "topicsmith/corpus/segment.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/formats/tables/typed_table.h"

// A document has nearly all of its row in its id, text and fields. Its *layout*, which a table's rows share, says which
// column each of those came from. Its *notes*, mostly empty, say where the text divides and what reading changed.
// docs/workspace-format.md has their bytes.
namespace topicsmith {

/// Such a cell gets no field.
inline bool is_stored_as_nothing(const Cell& cell) {
  return cell.values.empty() && cell.shape != Cell::Shape::kList && cell.json.empty();
}

/// What became of a row's cells. The others are fields.
struct CellUses {
  struct Text {
    const Cell* cell = nullptr;
    std::size_t end = 0;  // in the text after the title
  };

  const Cell* id = nullptr;
  const Cell* title = nullptr;
  std::vector<Text> texts;
  std::vector<std::pair<const Cell*, Cell>> divided;  // into lists, each with what it was before
};

/// Gives records their layouts and notes.
class RowRecorder {
 public:
  /// So many bytes will be put before each id.
  explicit RowRecorder(std::size_t id_prefix) : id_prefix_(id_prefix) {}

  void record(const Row& row, const CellUses& uses, Record& record);

 private:
  std::size_t id_prefix_;
  std::shared_ptr<const std::vector<Heading>> headings_;  // of the last row, and so is the next
  std::shared_ptr<const std::string> layout_;
};

/// Narrows the notes of a whole text to its passage, which has these bytes of the text after the title.
std::string passage_notes(const Record& whole, Range bytes);

/// The field_key of each column and field of a record, even a blank one; `with_id` tells whether the id's counts.
std::vector<std::string> column_keys(const Record& record, bool with_id);

/// For documents that have no layout. An empty name leaves its column out. The fields follow, with texts of this kind.
std::string plain_layout(std::string_view id, std::string_view title, std::string_view text, CellKind fields);

struct NamedCell {
  std::string name;
  TableCell cell;
};

enum class RowDetail : std::uint8_t { kNames, kCells };

/// Replaces `row` with the one that the document was made of.
void restore_row(const Document& document, std::string_view layout, RowDetail detail, std::vector<NamedCell>& row);

}  // namespace topicsmith
