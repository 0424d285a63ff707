#pragma once

#include <span>
#include <string>
#include <string_view>

#include "topicsmith/base/context.h"
#include "topicsmith/search/field_column.h"

namespace topicsmith {

/// A test of a document's field, date, id or modality.
struct Condition {
  std::string field;
  std::string relation;  // = != < <= > >=
  std::string value;

  /// Such as label=sport or date>=2024-03.
  static Condition parse(std::string_view text);
  [[nodiscard]] bool is_equality() const { return relation == "=" || relation == "!="; }
  bool operator==(const Condition&) const = default;
};

/// Several = on one field are alternatives, of which one must hold. Any other condition is a group of its own.
std::vector<std::vector<Condition>> group_alternatives(std::span<const Condition> conditions);

/// The documents with a value that meets one of the alternatives, taking != for =, since it holds if no item of a list
/// is equal. The column is their field's. Throws a UsageError if no document has that field.
DocumentSet documents_meeting(std::span<const Condition> alternatives, const FieldColumn& column,
                              const DocumentFields& fields, const Context& context);

}  // namespace topicsmith
