#pragma once

#include <memory>

#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// Makes documents of rows, by the roles of their fields. What the options leave open is judged from the first rows.
std::unique_ptr<Stream<Record>> read_table(std::unique_ptr<Stream<Row>> rows, Reading& reading);

}  // namespace topicsmith
