#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/search/document_fields.h"
#include "topicsmith/search/document_set.h"
#include "topicsmith/search/results.h"

namespace topicsmith {

/// What a filter on one field can choose from.
struct ValueCounts {
  std::vector<ValueCount> values;  // the commonest first; each counts documents, and spellings of a value are one
  std::size_t distinct = 0;        // how many there are, listed or not
  /// Of the documents' dates, or of a field that is nearly all numbers.
  std::optional<std::string> least;
  std::optional<std::string> most;
};

/// Lists up to `count` of the values that the open documents have, of those whose value_key holds that of `part`.
ValueCounts count_values(const DocumentFields& fields, const std::string& field, const DocumentSet& open,
                         std::string_view part, std::size_t count, const Context& context);

}  // namespace topicsmith
