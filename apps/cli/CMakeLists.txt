find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(topicsmith ${sources})
target_link_libraries(topicsmith PRIVATE topicsmith::topicsmith CLI11::CLI11 fmt::fmt)
target_compile_definitions(topicsmith PRIVATE TOPICSMITH_VERSION="${PROJECT_VERSION}")
target_compile_options(topicsmith PRIVATE -O1)  # no time is spent here
set_source_files_properties(command.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
install(TARGETS topicsmith)
