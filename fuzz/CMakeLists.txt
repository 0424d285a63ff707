# Other builds only compile it, for the linters.
add_library(topicsmith_fuzz_main OBJECT main.cpp)
target_link_libraries(topicsmith_fuzz_main PUBLIC topicsmith::search topicsmith::encoder ZLIB::ZLIB)
set_target_properties(topicsmith_fuzz_main PROPERTIES EXCLUDE_FROM_ALL ON)

if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  add_executable(topicsmith_fuzz)
  target_link_libraries(topicsmith_fuzz PRIVATE topicsmith_fuzz_main -fsanitize=fuzzer)
endif()
