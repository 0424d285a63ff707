#pragma once

#include <fmt/core.h>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/csv_writer.h"

// What the command's tidy tables are written with.
namespace topicsmith::cli {

inline CsvText csv_with(std::string_view header) {
  CsvText csv;
  for (const std::string_view name : split(header)) csv.cell(name);
  csv.end_row();
  return csv;
}

inline CsvText& add_numbers(CsvText& csv, std::initializer_list<double> numbers) {
  for (const double number : numbers) csv.cell(fmt::format("{:.7g}", number));
  return csv;
}

}  // namespace topicsmith::cli
