# Writes the source file that defines embedded_stop_words(), with each list that src/text/language.cpp names.
set(TOPICSMITH_STOPWORD_PACKAGE ${PROJECT_SOURCE_DIR}/node_modules/stopword CACHE PATH "The npm package stopword")

function(topicsmith_embed_stop_words output)
  if(NOT EXISTS ${TOPICSMITH_STOPWORD_PACKAGE}/package.json)
    message(FATAL_ERROR "The stop-word lists are missing. Run: make deps")
  endif()
  find_program(TOPICSMITH_NODE NAMES node nodejs REQUIRED)
  set(text ${PROJECT_SOURCE_DIR}/src/text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${text}/language.cpp)
  file(READ ${text}/language.cpp source)
  string(REGEX MATCHALL "\"[A-Z][a-z]+\", \"[a-z]+\"" rows "${source}")  # a script, then its list
  set(cases "")
  file(GLOB own RELATIVE ${text}/stop_words CONFIGURE_DEPENDS ${text}/stop_words/*.txt)
  list(TRANSFORM own REPLACE "[.]txt$" "")
  list(TRANSFORM rows REPLACE ".*\"([a-z]+)\"[^\"]*$" "\\1")
  list(APPEND rows ${own})
  list(REMOVE_DUPLICATES rows)
  foreach(list IN LISTS rows)
    if(EXISTS ${text}/stop_words/${list}.txt)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${text}/stop_words/${list}.txt)
      file(READ ${text}/stop_words/${list}.txt words)
    else()
      execute_process(COMMAND ${TOPICSMITH_NODE} -p "require(process.argv[1]).${list}.filter(w => !w.includes(' ')).join(' ')"
                              ${TOPICSMITH_STOPWORD_PACKAGE} OUTPUT_VARIABLE words COMMAND_ERROR_IS_FATAL ANY)
    endif()
    string(APPEND cases "      {\"${list}\", R\"words(${words})words\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include <map>

#include "topicsmith/text/language.h"

std::string_view topicsmith::embedded_stop_words(std::string_view list) {
  static const std::map<std::string_view, std::string_view> lists{
@cases@  };
  return lists.contains(list) ? lists.at(list) : "";
}
]])
endfunction()
