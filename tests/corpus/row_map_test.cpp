#include "topicsmith/corpus/row_map.h"

#include <gtest/gtest.h>

#include "support/properties.h"
#include "topicsmith/base/hash.h"

namespace topicsmith::test {
namespace {

struct NumberedRow {
  std::size_t document;
  std::size_t row;
};

RC_GTEST_PROP(RowMaps, AgreeWithAListOfTheRowsLeft, (std::uint64_t seed)) {
  Random random(seed);
  RowMap map;
  std::vector<std::size_t> sizes;
  std::vector<std::pair<std::size_t, std::size_t>> left;
  for (int step = 0; step < 5; ++step) {
    map.add_piece(sizes.emplace_back(1 + random.below(12)));
    for (std::size_t row = 0; row < sizes.back(); ++row) left.emplace_back(sizes.size() - 1, row);
    std::vector<std::size_t> removed;
    for (std::size_t d = random.below(4); d < left.size(); d += 1 + random.below(6)) removed.push_back(d);
    map.remove(removed);
    for (std::size_t i = removed.size(); i-- > 0;) left.erase(left.begin() + static_cast<std::ptrdiff_t>(removed[i]));
  }
  RC_ASSERT(map.size() == left.size());
  std::size_t next = 0;
  for (std::size_t piece = 0; piece < sizes.size(); ++piece) {
    std::vector<NumberedRow> rows;
    for (std::size_t row = 0; row < sizes[piece]; ++row) rows.push_back({row, row});
    std::vector<NumberedRow> values;
    map.append_values<NumberedRow>(piece, rows, values);
    const std::span<NumberedRow> kept = map.renumber(piece, std::span(rows));
    RC_ASSERT(std::ranges::equal(values, kept, {}, &NumberedRow::row, &NumberedRow::row));
    RC_ASSERT(map.documents_of(piece).begin == next);
    for (const NumberedRow& own : kept) {
      RC_ASSERT(own.document == next);
      RC_ASSERT(left.at(next) == std::pair(piece, own.row));
      RC_ASSERT(map.place_of(next).piece == piece && map.place_of(next).row == own.row);
      RC_ASSERT(map.document_at({piece, own.row}).value() == next);
      ++next;
    }
  }
  RC_ASSERT(next == left.size());
}

TEST(RowMaps, SingleDocumentsKeepThePiecesFew) {
  RowMap map(200'000);
  std::size_t rewritten = 0;
  for (int step = 0; step < 1000; ++step) {
    map.add_piece(1);
    const std::size_t first = std::min(map.first_to_merge(), map.pieces() - 1);
    const std::size_t rows = map.size() - map.documents_of(first).begin;
    map.keep_pieces(first);
    map.add_piece(rows);
    rewritten += rows;
    ASSERT_LE(map.pieces(), 5);
  }
  EXPECT_LT(rewritten, 20'000);
}

}  // namespace
}  // namespace topicsmith::test
