topicsmith_layer(base PUBLIC tsl::robin_map PRIVATE TBB::tbb topicsmith_external::xxhash ${CMAKE_DL_LIBS})
topicsmith_layer(kernels USES base PRIVATE hwy::hwy)
topicsmith_layer(text USES base PRIVATE ICU::uc ICU::data topicsmith_external::cld2 topicsmith_external::stemmer)
topicsmith_layer(corpus USES text kernels PRIVATE topicsmith_external::zstd)
topicsmith_layer(encoder USES corpus kernels PRIVATE ICU::uc simdjson::simdjson topicsmith_external::dnnl gomp)
topicsmith_layer(model USES corpus kernels PRIVATE Eigen3::Eigen)
topicsmith_layer(formats USES corpus model PRIVATE simdjson::simdjson ZLIB::ZLIB LibArchive::LibArchive ICU::uc
                 BZip2::BZip2 LibLZMA::LibLZMA topicsmith_external::zstd topicsmith_external::gumbo
                 EXPAT::EXPAT topicsmith_external::minizip topicsmith_external::md4c-html
                 topicsmith_external::xlsxwriter)
topicsmith_layer(profiles USES formats)
topicsmith_layer(search USES formats)
topicsmith_layer(measures USES model)
topicsmith_layer(analysis USES search measures)
topicsmith_layer(lab USES measures)
topicsmith_layer(curation USES lab)
topicsmith_layer(store USES profiles curation search encoder PRIVATE nlohmann_json::nlohmann_json SQLite::SQLite3)
topicsmith_layer(workspace USES store analysis PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
target_compile_options(topicsmith_workspace PRIVATE ${TOPICSMITH_LITTLE_OPTIMISED})
topicsmith_embed_web(workspace/page/page_assets.cpp)
topicsmith_list_operations(${CMAKE_CURRENT_BINARY_DIR}/operations.cpp)
target_sources(topicsmith_workspace PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/operations.cpp)

# Highway compiles a file once per instruction set by including it again, and the kernels keep arrays of vectors,
# which sets of unknown width cannot.
set_target_properties(topicsmith_kernels PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(topicsmith_kernels PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# For fetching models. Of libcurl it takes only the header, and loads the library when that is needed.
find_path(TOPICSMITH_CURL_HEADERS curl/curl.h REQUIRED)
target_include_directories(topicsmith_encoder SYSTEM PRIVATE ${TOPICSMITH_CURL_HEADERS})
target_link_libraries(topicsmith_encoder PRIVATE topicsmith_external::nettle)

# For mail. GMime too is loaded when it is needed, and GLib's macros stay in the one file that includes them.
find_package(PkgConfig REQUIRED)
pkg_check_modules(TOPICSMITH_GMIME REQUIRED gmime-3.0)
target_include_directories(topicsmith_formats SYSTEM PRIVATE ${TOPICSMITH_GMIME_INCLUDE_DIRS})
set_source_files_properties(formats/records/mime.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# For Student's t, which is all in headers.
find_package(Boost 1.74 REQUIRED CONFIG)
target_include_directories(topicsmith_analysis SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})

# Lets square roots be taken in vectors.
target_compile_options(topicsmith_search PRIVATE -fno-math-errno)

# It includes a large header and takes little of the running time.
set_source_files_properties(store/json.cpp PROPERTIES COMPILE_OPTIONS ${TOPICSMITH_LITTLE_OPTIMISED}
                                                      SKIP_UNITY_BUILD_INCLUSION ON)

set_source_files_properties(store/invocation.cpp PROPERTIES COMPILE_DEFINITIONS TOPICSMITH_VERSION="${PROJECT_VERSION}"
                                                            SKIP_UNITY_BUILD_INCLUSION ON)

set_source_files_properties(model/eigensystem.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)

topicsmith_embed_stop_words(${CMAKE_CURRENT_BINARY_DIR}/stop_words.cpp)
topicsmith_embed_russian_words(${CMAKE_CURRENT_BINARY_DIR}/russian_words.cpp)
target_sources(topicsmith_text PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stop_words.cpp ${CMAKE_CURRENT_BINARY_DIR}/russian_words.cpp)

topicsmith_embed_recipes(${CMAKE_CURRENT_BINARY_DIR}/recipes.cpp)
target_sources(topicsmith_lab PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/recipes.cpp)

add_library(topicsmith_library INTERFACE)
add_library(topicsmith::topicsmith ALIAS topicsmith_library)
set_target_properties(topicsmith_library PROPERTIES EXPORT_NAME topicsmith)
target_link_libraries(topicsmith_library INTERFACE topicsmith::workspace)
install(TARGETS topicsmith_library EXPORT topicsmith)
