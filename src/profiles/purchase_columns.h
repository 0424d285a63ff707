#pragma once

#include <span>

#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// Those that the options name, or else those of the first import.
TransactionColumns purchase_columns(const InputOptions& options);

void require_client_and_code(const TransactionColumns& columns);

/// By the columns' usual names, if the rows look like purchases. `prose` are the fields that would be read as text.
/// It is only ever offered: an import reads purchases when their columns are named.
std::optional<TransactionColumns> guess_purchase_columns(std::span<const Row> rows, std::span<const std::string> prose);

}  // namespace topicsmith
