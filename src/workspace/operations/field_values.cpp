#include "topicsmith/search/value_counts.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

TOPICSMITH_MEMBERS(ValueCounts, values, distinct, least, most)

struct FieldValuesOperation {
  std::string field;
  std::string part;
  std::size_t count = 30;
  std::vector<Condition> conditions;
  std::vector<std::string> within;

  void declare(OptionTable& add) {
    add("field", field, "A field, or date", {.required = true});
    add("containing", part, "Only values with this in them, in any letter case");
    add("k", count, "The commonest values to list", {.most = 10'000});
    declare_conditions(add, conditions);
    add("within", within, "Only documents whose main topic this is, at any level", {.label = "TOPIC"});
  }

  [[nodiscard]] ValueCounts run(const Call& call) const {
    const auto workspace = call.workspace();
    const IndexedCorpus& indexed = workspace->indexed();
    const auto open = indexed.filters->apply(indexed, conditions, within, call.context);
    return count_values(indexed.fields, field, *open, part, count, call.context);
  }
};

Operation field_values_operation() {
  return operation<FieldValuesOperation>("Count the documents that have each value of a field");
}

}  // namespace topicsmith
