#include <fmt/format.h>

#include "printing.h"
#include "topicsmith/formats/tables/csv_writer.h"

namespace topicsmith::cli {

void print_figure(Console& console, const Figure& figure) {
  CsvText csv;
  for (const std::string& column : figure.columns) csv.cell(column);
  csv.end_row();
  for (const std::vector<FigureCell>& row : figure.rows) {
    for (const FigureCell& cell : row) {
      if (const auto* text = std::get_if<std::string>(&cell.value)) {
        csv.inert_cell(*text);
      } else {
        const double* number = std::get_if<double>(&cell.value);
        csv.cell(number != nullptr ? fmt::format("{:.9g}", *number) : "");
      }
    }
    csv.end_row();
  }
  console.write(csv.text());
}

}  // namespace topicsmith::cli
