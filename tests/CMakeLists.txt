find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

option(TOPICSMITH_PLAIN_THREADS "For ThreadSanitizer: run the library's loops on plain threads in place of oneTBB" OFF)
if(TOPICSMITH_PLAIN_THREADS)
  get_target_property(base_sources topicsmith_base SOURCES)
  list(FILTER base_sources EXCLUDE REGEX /tbb_scheduler.cpp$)
  set_property(TARGET topicsmith_base PROPERTY SOURCES ${base_sources} ${CMAKE_CURRENT_SOURCE_DIR}/threads/plain_scheduler.cpp)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /plain_scheduler.cpp$)
add_executable(topicsmith_tests ${sources})
target_include_directories(topicsmith_tests PRIVATE . ..)
target_link_libraries(topicsmith_tests PRIVATE topicsmith::topicsmith topicsmith_server GTest::gmock_main rapidcheck fmt::fmt
                                               SQLite::SQLite3 ZLIB::ZLIB)
target_compile_options(topicsmith_tests PRIVATE -O0 -Wno-conversion)  # quicker to build by more than it costs to run

foreach(half IN ITEMS 0 1)  # so that ctest can share them among the cores
  add_test(NAME library_${half} COMMAND topicsmith_tests --gtest_brief=1)
  set_tests_properties(library_${half} PROPERTIES
                       ENVIRONMENT "RC_PARAMS=seed=1;GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${half}")
endforeach()
add_test(NAME encoder_without_vnni COMMAND topicsmith_tests --gtest_brief=1 --gtest_filter=*Encoder*:IntegerProduct.*)
set_tests_properties(encoder_without_vnni PROPERTIES ENVIRONMENT ONEDNN_MAX_CPU_ISA=AVX2)

set(TOPICSMITH_PYTEST pytest-3 CACHE STRING "The pytest command; this is its name in Debian")
# A test for each file, so that ctest can share them among the cores.
file(GLOB suites RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS cli/test_*.py)
foreach(suite IN ITEMS package ${suites})
  add_test(NAME ${suite} COMMAND ${TOPICSMITH_PYTEST} -q ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
  set_tests_properties(${suite} PROPERTIES ENVIRONMENT "TOPICSMITH_BUILD=${PROJECT_BINARY_DIR};PYTHONDONTWRITEBYTECODE=1")
endforeach()
