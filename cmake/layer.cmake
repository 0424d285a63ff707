# Makes the library topicsmith::NAME from src/NAME. It sees the headers of the layers in USES and of no others:
# each layer has an include folder of its own, which holds one link, topicsmith/NAME.
function(topicsmith_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PUBLIC;PRIVATE")
  set(folder ${PROJECT_SOURCE_DIR}/src/${name})
  set(includes ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${includes}/topicsmith)
  file(CREATE_LINK ${folder} ${includes}/topicsmith/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)

  set(target topicsmith_${name})
  add_library(${target} STATIC ${sources})
  add_library(topicsmith::${name} ALIAS ${target})
  set_property(GLOBAL APPEND PROPERTY TOPICSMITH_LAYERS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${includes}>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  list(TRANSFORM layer_USES PREPEND topicsmith::)
  target_link_libraries(${target} PUBLIC ${layer_USES} ${layer_PUBLIC} PRIVATE fmt::fmt ${layer_PRIVATE})

  install(TARGETS ${target} EXPORT topicsmith)
  install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/topicsmith
          FILES_MATCHING PATTERN "*.h" PATTERN "*-inl.h" EXCLUDE PATTERN stop_words EXCLUDE PATTERN recipes EXCLUDE)
endfunction()
