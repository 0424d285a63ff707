# A library, since the Python package holds the command too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
add_library(topicsmith_commands STATIC ${sources})
add_library(topicsmith::commands ALIAS topicsmith_commands)
set_target_properties(topicsmith_commands PROPERTIES EXPORT_NAME commands)
target_link_libraries(topicsmith_commands PRIVATE topicsmith::topicsmith topicsmith_server CLI11::CLI11 fmt::fmt
                                                  nlohmann_json::nlohmann_json)
target_include_directories(topicsmith_commands PRIVATE .)
target_compile_definitions(topicsmith_commands PRIVATE TOPICSMITH_VERSION="${PROJECT_VERSION}")
target_compile_options(topicsmith_commands PRIVATE ${TOPICSMITH_LITTLE_OPTIMISED})
set_source_files_properties(dispatch.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(topicsmith main.cpp)
target_link_libraries(topicsmith PRIVATE topicsmith::commands)
install(TARGETS topicsmith)
