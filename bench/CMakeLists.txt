foreach(name IN ITEMS pass_bench search_bench)
  add_executable(topicsmith_${name} ${name}.cpp)
  target_link_libraries(topicsmith_${name} PRIVATE topicsmith::topicsmith fmt::fmt)
endforeach()
