# Writes the source of all_operations(), which has one for each file of src/workspace/operations.
function(topicsmith_list_operations output)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/workspace/operations/*.cpp)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    string(APPEND declarations "Operation ${name}_operation();\n")
    string(APPEND rows "      named(${name}_operation(), \"${name}\"),\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith {

// NOLINTBEGIN(readability-redundant-declaration): a unity build may have seen the definitions
@declarations@// NOLINTEND(readability-redundant-declaration)

const std::vector<Operation>& all_operations() {
  const auto named = [](Operation operation, std::string_view name) {
    operation.name = name;
    return operation;
  };
  static const std::vector<Operation> kOperations{
@rows@  };
  return kOperations;
}

}  // namespace topicsmith
]])
endfunction()
