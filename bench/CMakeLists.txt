add_executable(topicsmith_pass_bench pass_bench.cpp)
target_link_libraries(topicsmith_pass_bench PRIVATE topicsmith::topicsmith fmt::fmt)
