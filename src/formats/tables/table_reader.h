#pragma once

#include <memory>
#include <span>

#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// Makes documents of rows, by the roles of their fields. What the options leave open is judged from the first rows.
std::unique_ptr<Stream<Record>> read_table(std::unique_ptr<Stream<Row>> rows, Reading& reading);

// Its steps, for a look at a table's start.

/// Those first rows.
std::vector<Row> sample_rows(Stream<Row>& rows);
/// The options' roles, with what they leave open. A nested field that is chosen as the text is added to the rows.
FieldRoles choose_roles(std::span<Row> sample, Reading& reading);
std::unique_ptr<Stream<Record>> read_sample(std::vector<Row> sample, Reading& reading);

}  // namespace topicsmith
