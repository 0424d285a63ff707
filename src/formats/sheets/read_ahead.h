#pragma once

#include "topicsmith/formats/tables/table_lines.h"

namespace topicsmith {

/// Takes the next batch of rows on another thread while the last is used, since XML costs as much as all else that an
/// import does in order. `lines` may write only to `aside`, whose notes and bytes go to `reading` between batches.
std::unique_ptr<TableLines> read_ahead(std::unique_ptr<TableLines> lines, Reading& aside, Reading& reading);

}  // namespace topicsmith
