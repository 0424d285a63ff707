#pragma once

#include "topicsmith/formats/sheets/workbook.h"
#include "topicsmith/formats/streams/zip_package.h"

namespace topicsmith {

/// SpreadsheetML, strict or not. Only the shared strings are held in memory.
std::unique_ptr<Workbook> read_excel(const ZipPackage& package, const Source& file, Reading& reading,
                                     SheetNumbers numbers);

}  // namespace topicsmith
