#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/formats/options.h"
#include "topicsmith/formats/tables/original_cell.h"

namespace topicsmith {

struct Cell {
  enum class Shape : std::uint8_t {
    kValue,    // one value, or none for null
    kUntyped,  // text from CSV, which may be a list with separators
    kList,
    kNested,  // an object, or a list with more than plain values
  };

  std::string name;
  std::vector<std::string> values;
  Shape shape = Shape::kValue;
  std::string json;         // as the file had it; empty for what `values` gives in full
  bool is_derived = false;  // a copy of what another cell has within it
};

/// With no value if the text is empty.
Cell text_cell(std::string name, std::string text);

/// One document of any format that has named fields.
struct Row {
  SourceLine place;
  std::vector<Cell> cells;
  /// Where the file has columns. The cells are in their order, and may stop before the last.
  std::shared_ptr<const std::vector<Heading>> headings;
  CellKind usual_kind = CellKind::kText;  // under those
  std::vector<OriginalCell> originals;    // by column, for the cells that are of another kind or were changed

  /// By its exact name, or else in any letter case and padding.
  [[nodiscard]] const Cell* find(std::string_view name) const;
  /// The first value; empty if there is none.
  [[nodiscard]] std::string value(std::string_view name) const;
};

/// A field's name as it is compared.
std::string field_key(std::string_view name);

/// Whether a cell of a header is the name that the options give the prose, or else one that it usually has.
bool names_prose(std::string_view cell, const InputOptions& options);

/// Whether the first cell of a row marks it as one of sums.
bool says_total(std::string_view cell);

}  // namespace topicsmith
