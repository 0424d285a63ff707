set(TOPICSMITH_RUSSIAN_DICTIONARY /usr/share/hunspell/ru_RU CACHE PATH "Hunspell's Russian files, less .dic and .aff")

# Writes the source file that defines embedded_russian_files().
function(topicsmith_embed_russian_words output)
  set(files ${TOPICSMITH_RUSSIAN_DICTIONARY})
  if(NOT EXISTS ${files}.dic)
    message(FATAL_ERROR "Hunspell's Russian dictionary is missing. Run: make deps")
  endif()
  find_program(TOPICSMITH_NODE NAMES node nodejs REQUIRED)
  set(script ${PROJECT_SOURCE_DIR}/scripts/embed-russian-words.mjs)
  add_custom_command(OUTPUT ${output} COMMAND ${TOPICSMITH_NODE} ${script} ${files} ${output}
                     DEPENDS ${script} ${files}.dic ${files}.aff VERBATIM)
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
