#include "topicsmith/formats/sheets/excel_writer.h"

#include <gmock/gmock.h>

#include "support/files.h"
#include "topicsmith/formats/tables/table_lines.h"

namespace topicsmith {
namespace {

TEST(ExcelWriter, GoesOnInAnotherSheetPastTheLastRow) {
  // Blank rows cost next to nothing, so only those around the limit have a cell.
  const auto read = [](Range rows, TypedTable::Visit visit) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      TableCell cell = row < 1'048'574 ? TableCell() : count_cell(row + 1);
      visit({&cell, 1});
    }
  };
  const test::TemporaryFolder folder;
  const std::vector<SheetToWrite> sheets{{"Rows", {{"n"}, 1'048'577, read, 1 << 15}}, {"Other", {{"m"}, 0, read}}};
  EXPECT_THAT(write_excel(sheets, folder / "long.xlsx", {}),
              testing::ElementsAre(testing::HasSubstr("the last 2 rows go on from the sheet 'Rows 2'")));

  Reading reading{.options = {.sheet = "*"}};
  Tables tables(file_source(folder / "long.xlsx", {}), reading);
  std::vector<std::string> cells;
  while (TableLines* lines = tables.next()) {
    while (const auto line = lines->next_filled())
      cells.push_back(tables.sheet().value_or("") + " " + std::to_string(line->place.line) + " " + line->cells[0]);
  }
  EXPECT_THAT(cells, testing::ElementsAre("Rows 1 n", "Rows 1048576 1048575", "Other 1 m", "Rows 2 1 n",
                                          "Rows 2 2 1048576", "Rows 2 3 1048577"));
}

TEST(ExcelWriter, CountsDaysAsSpreadsheetsDo) {
  EXPECT_EQ(days_of_time("2024-03-21"), 45'372);
  EXPECT_EQ(days_of_time("2024-03-21T18:00:00"), 45'372.75);
  EXPECT_EQ(days_of_time("-36:00:00"), -1.5);
  for (const char* other : {"2023-02-29", "2024-13-01", "0000-00-00", "9999-99-99", "2024-03-21 18:00:00+03:00", "x"})
    EXPECT_EQ(days_of_time(other), std::nullopt) << other;
}

}  // namespace
}  // namespace topicsmith
