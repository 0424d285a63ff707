# Bundles web/ into main.js, main.css and standalone.js, which `source` then embeds.
function(topicsmith_embed_web source)
  find_program(TOPICSMITH_NODE NAMES node nodejs REQUIRED)
  set(folder ${PROJECT_BINARY_DIR}/web)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/src/*)
  add_custom_command(OUTPUT ${folder}/main.js ${folder}/main.css ${folder}/standalone.js
    COMMAND ${TOPICSMITH_NODE} web/bundle.mjs ${folder}
    DEPENDS ${inputs} ${PROJECT_SOURCE_DIR}/web/bundle.mjs ${PROJECT_SOURCE_DIR}/package-lock.json
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Bundling the workbench")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${folder}/main.js;${folder}/main.css;${folder}/standalone.js"
    COMPILE_DEFINITIONS TOPICSMITH_WEB="${folder}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
