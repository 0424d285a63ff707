cmake_minimum_required(VERSION 3.25)
project(topicsmith_example LANGUAGES CXX)

find_package(topicsmith 0.1 REQUIRED)
add_executable(search search.cpp)
target_link_libraries(search PRIVATE topicsmith::topicsmith)
