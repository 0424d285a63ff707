#pragma once

#include "topicsmith/formats/sheets/workbook.h"

namespace topicsmith {

/// OpenDocument. `content` is the XML that holds all the sheets: a member of the file, or the file if it is flat.
std::unique_ptr<Workbook> read_open_sheets(const Source& content, const Source& file, Reading& reading,
                                           SheetNumbers numbers);

}  // namespace topicsmith
