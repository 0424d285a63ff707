find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
get_target_property(nanobind _core LINK_LIBRARIES)  # its name tells the ABI
list(FILTER nanobind INCLUDE REGEX ^nanobind)
set_target_properties(${nanobind} PROPERTIES UNITY_BUILD OFF)
# Debian's robin-map is older than nanobind needs, so it keeps to its own.
target_include_directories(${nanobind} BEFORE PRIVATE ${NB_DIR}/ext/robin_map/include)
target_compile_options(${nanobind} PRIVATE -O1 -w)
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(_core PRIVATE topicsmith::topicsmith topicsmith::commands)

# The methods come from the declarations that the module itself prints.
file(GLOB generator CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/generate/*.py)
add_custom_command(OUTPUT _operations.py
  COMMAND Python::Interpreter -B -c "import _core; _core.run_command([b'topicsmith', b'--describe'])"
          | $<TARGET_FILE:Python::Interpreter> -B ${PROJECT_SOURCE_DIR}/scripts/generate/generate.py --python _operations.py
  DEPENDS _core ${generator} topicsmith/frames.py VERBATIM)
add_custom_target(python_package DEPENDS _operations.py)

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_operations.py DESTINATION topicsmith COMPONENT python)
install(TARGETS _core DESTINATION topicsmith COMPONENT python)
install(FILES ${PROJECT_SOURCE_DIR}/node_modules/stopword/dist/3rd-party.txt RENAME stop-words.txt
        DESTINATION ${SKBUILD_METADATA_DIR}/licenses COMPONENT python)
