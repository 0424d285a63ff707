#include "topicsmith/formats/tables/stored_rows.h"

#include <algorithm>
#include <utility>

#include "topicsmith/corpus/ordered_sweep.h"

namespace topicsmith {

StoredRows::StoredRows(const Corpus& corpus, std::vector<std::size_t> documents, std::string plain,
                       const Context& context)
    : corpus_(corpus), documents_(std::move(documents)), plain_(std::move(plain)) {
  constexpr std::size_t kMostRows = 4096;
  struct Piece {
    std::vector<std::pair<std::vector<std::string>, bool>> shapes;  // the names, and whether blank cells have none
    std::size_t bytes = 0;
  };
  std::size_t bytes = 0;
  for_pieces_in_order<Piece>(
      {0, documents_.size()}, kMostRows,
      [&](std::size_t row) { context.report("Finding the columns", ratio(row, documents_.size())); },
      [&](Range rows, Piece& piece) {
        piece = {};
        std::vector<NamedCell> cells;
        std::vector<std::string> names;
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
          const Document document = corpus_[documents_[row]];
          piece.bytes += document.text_bytes() + document.field_bytes();
          if (restore(row, RowDetail::kNames, cells, names))
            piece.shapes.emplace_back(names, document.layout().empty());
        }
      },
      [&](const Piece& piece) {
        bytes += piece.bytes;
        for (const auto& [names, has_gaps] : piece.shapes) add_columns(names, has_gaps);
      });
  const std::size_t row_bytes =
      bytes / std::max<std::size_t>(documents_.size(), 1) + sizeof(TableCell) * columns_.size();
  grain_ = std::clamp<std::size_t>((std::size_t{1} << 20) / (row_bytes + 1), 1, kMostRows);
}

void StoredRows::read(Range rows, std::size_t more, FunctionRef<void(std::size_t, std::span<TableCell>)> visit) const {
  std::vector<NamedCell> own;
  std::vector<std::string> names;
  std::vector<std::size_t> places;
  std::vector<TableCell> cells;
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    if (restore(row, RowDetail::kCells, own, names)) places = columns_of(names);
    cells.clear();
    cells.resize(columns_.size() + more);
    for (std::size_t i = 0; i < own.size(); ++i) cells[places[i]] = std::move(own[i].cell);
    visit(documents_[row], cells);
  }
}

bool StoredRows::restore(std::size_t row, RowDetail detail, std::vector<NamedCell>& cells,
                         std::vector<std::string>& names) const {
  if ((row + 1) % kSweepDocuments == 0) corpus_.release_counts();
  const Document document = corpus_[documents_[row]];
  const std::string_view layout = document.layout();
  restore_row(document, layout.empty() ? plain_ : layout, detail, cells);
  if (std::ranges::equal(cells, names, {}, &NamedCell::name)) return false;
  names.clear();
  for (const NamedCell& cell : cells) names.push_back(cell.name);
  return true;
}

std::vector<std::size_t> StoredRows::columns_of(std::span<const std::string> names) const {
  std::vector<std::size_t> places(names.size(), columns_.size());
  std::vector<bool> is_taken(columns_.size());
  for (const bool is_exact : {true, false}) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      const auto alike = places[i] < columns_.size() ? by_key_.end() : by_key_.find(field_key(names[i]));
      if (alike == by_key_.end()) continue;
      const auto found = std::ranges::find_if(alike->second, [&](std::size_t column) {
        return !is_taken[column] && (!is_exact || columns_[column] == names[i]);
      });
      if (found == alike->second.end()) continue;
      places[i] = *found;
      is_taken[*found] = true;
    }
  }
  return places;
}

// Where blank cells left no names, a new name may be that of an earlier column, so it goes before its row's next.
void StoredRows::add_columns(std::span<const std::string> names, bool has_gaps) {
  const std::vector<std::size_t> places = columns_of(names);
  const std::size_t known = columns_.size();
  std::size_t before = known;
  for (std::size_t i = names.size(); i-- > 0;) {
    if (places[i] == known) {
      columns_.insert(columns_.begin() + static_cast<std::ptrdiff_t>(before), names[i]);
    } else if (has_gaps) {
      before = std::min(before, places[i]);
    }
  }
  if (columns_.size() == known) return;
  if (has_gaps) by_key_.clear();
  for (std::size_t i = has_gaps ? 0 : known; i < columns_.size(); ++i) by_key_[field_key(columns_[i])].push_back(i);
}

}  // namespace topicsmith
