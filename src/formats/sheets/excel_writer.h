#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/formats/tables/typed_table.h"

namespace topicsmith {

struct SheetToWrite {
  std::string name;
  TypedTable table;
  bool wraps = false;  // long texts over several lines
};

/// Writes an .xlsx file in constant memory, each sheet with a frozen header and filters. What is too long for a sheet
/// or a cell goes on in further sheets and columns, and the notes that it returns say so. Scratch files without names
/// are made beside it.
std::vector<std::string> write_excel(std::span<const SheetToWrite> sheets, const std::filesystem::path& path,
                                     const Context& context);

}  // namespace topicsmith
