#pragma once

#include <span>
#include <string>

#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// The field that plainly holds the prose, judged by some rows that have no field "text". Throws an InputError that
/// lists the fields if none does, or more than one may. A nested field that is chosen is added to the rows.
std::string guess_prose_field(std::span<Row> rows, const FieldRoles& roles);

}  // namespace topicsmith
