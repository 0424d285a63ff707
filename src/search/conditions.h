#pragma once

#include <span>
#include <string>
#include <string_view>

#include "topicsmith/base/context.h"
#include "topicsmith/search/document_fields.h"
#include "topicsmith/search/document_set.h"

namespace topicsmith {

/// A test of a document's field, date, id or modality.
struct Condition {
  std::string field;
  std::string relation;  // = != < <= > >=
  std::string value;

  /// Such as label=sport or date>=2024-03.
  static Condition parse(std::string_view text);
  bool operator==(const Condition&) const = default;
};

/// The documents that pass. Of several = on one field, one must hold; all the other conditions must.
/// Throws a UsageError for a field that no document has.
DocumentSet apply_conditions(const DocumentFields& fields, std::span<const Condition> conditions,
                             const Context& context);

}  // namespace topicsmith
