#include "topicsmith/search/nearest_word.h"

#include <algorithm>
#include <numeric>

#include "topicsmith/text/characters.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith {
namespace {

/// The edit distances from each start of one word to each start of another, which changes at its end.
class EditTable {
 public:
  explicit EditTable(std::string_view word) {
    for (std::size_t position = 0; position < word.size();) fixed_.push_back(take_character(word, position));
    cells_.resize(fixed_.size() + 1);
    std::iota(cells_.begin(), cells_.end(), 0);
  }

  [[nodiscard]] std::size_t letters() const { return fixed_.size(); }
  [[nodiscard]] int distance() const { return cells_.back(); }

  [[nodiscard]] bool keeps_start() const {
    return other_[0] == fixed_[0] || (other_[0] == fixed_[1] && other_[1] == fixed_[0]);
  }

  /// Makes this the other word. If some start of it rules out every word within `most` edits, returns its bytes.
  std::optional<std::size_t> compare(std::string_view word, int most) {
    std::size_t row = 0;
    for (std::size_t position = 0; position < word.size(); ++row) {
      const std::int32_t letter = take_character(word, position);
      if (row < other_.size() && other_[row] == letter) continue;
      keep_rows(row);
      if (add_row(letter) > most) return position;
    }
    keep_rows(row);
    return std::nullopt;
  }

 private:
  void keep_rows(std::size_t rows) {
    other_.resize(rows);
    cells_.resize((rows + 1) * (letters() + 1));
  }

  /// Returns its least cell.
  int add_row(std::int32_t letter) {
    const std::size_t width = letters() + 1;
    const std::size_t row = cells_.size();
    cells_.resize(row + width);
    int least = cells_[row] = cells_[row - width] + 1;
    for (std::size_t i = 1, cell = row + 1; i < width; ++i, ++cell) {
      cells_[cell] = std::min({cells_[cell - 1] + 1, cells_[cell - width] + 1,
                               cells_[cell - width - 1] + (fixed_[i - 1] == letter ? 0 : 1)});
      if (i > 1 && !other_.empty() && fixed_[i - 2] == letter && fixed_[i - 1] == other_.back())
        cells_[cell] = std::min(cells_[cell], cells_[cell - 2 * width - 2] + 1);
      least = std::min(least, cells_[cell]);
    }
    other_.push_back(letter);
    return least;
  }

  std::vector<std::int32_t> fixed_;
  std::vector<std::int32_t> other_;
  std::vector<int> cells_;  // a row for each start of the other word
};

// Sorted keys are walked as a tree: neighbours share the rows of their common start, and a hopeless start is skipped.
void for_each_within(const PlacePiece& piece, int edits, EditTable& table, FunctionRef<void(std::string_view)> visit) {
  for (std::size_t word = 0; word < piece.words();) {
    const std::string_view own = without_acronym_mark(piece.key(word));
    const std::optional<std::size_t> hopeless = table.compare(own, edits);
    if (!hopeless && table.distance() <= edits) visit(own);
    word = hopeless ? piece.end_of_prefix(word, *hopeless) : word + 1;
  }
}

}  // namespace

std::optional<std::string> nearest_word(const TextIndex& index, std::string_view key, const WordContext& context) {
  EditTable table(key);
  if (table.letters() < 4) return std::nullopt;
  const std::string bare = without_accents(key);
  // Its edits, less its documents in the context, less its count, and the word.
  std::optional<std::tuple<int, std::int64_t, std::int64_t, std::string>> best;
  for (const auto& piece : index.pieces()) {
    for_each_within(*piece, table.letters() < 8 ? 1 : 2, table, [&](std::string_view word) {
      if ((table.letters() < 7 && !table.keeps_start()) || shape_of(word) != WordShape::kLetters) return;
      const auto count = static_cast<std::int64_t>(index.occurrences({std::string(word)}));
      const int edits = without_accents(word) == bare ? 0 : table.distance();
      if (count == 0 || (best && edits > std::get<0>(*best))) return;
      const WordPattern pattern{std::string(word)};
      const auto in_context = std::ssize(index.find({{context.before}, pattern}, {})) +
                              std::ssize(index.find({pattern, {context.after}}, {}));
      std::tuple own(edits, -in_context, -count, pattern.key);
      if (!best || own < *best) best = std::move(own);
    });
  }
  return best ? std::optional(std::get<3>(*best)) : std::nullopt;
}

}  // namespace topicsmith
