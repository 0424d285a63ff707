include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/topicsmith)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/topicsmith-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT topicsmith NAMESPACE topicsmith:: FILE topicsmith-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/topicsmith-config.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/topicsmith-config-version.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE NOTICE.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${TOPICSMITH_STOPWORD_PACKAGE}/dist/3rd-party.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}
        RENAME stop-word-licences.txt)

# For TOPICSMITH_BUILT.
get_property(layers GLOBAL PROPERTY TOPICSMITH_LAYERS)
export(TARGETS ${layers} topicsmith_library topicsmith_server topicsmith_commands NAMESPACE topicsmith:: FILE topicsmith-built.cmake)
