#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct FieldNames {
  std::vector<std::string> fields;
};

TOPICSMITH_MEMBERS(FieldNames, fields)

struct FieldNamesOperation {
  static FieldNames run(const Call& call) {
    const auto workspace = call.workspace();
    const DocumentFields& fields = workspace->indexed().fields;
    FieldNames found{fields.names()};
    // A condition ends its field's name at the first of these signs.
    std::erase_if(found.fields, [&](const std::string& name) {
      return name.empty() || name.find_first_of("=<>") != std::string::npos || fields.is_date(name);
    });
    return found;
  }
};

Operation field_names_operation() {
  return operation<FieldNamesOperation>("List the fields that a condition can name, besides date");
}

}  // namespace topicsmith
