# The installed package includes this file too, since the libraries are static.
find_package(BZip2 REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc data)
find_package(LibArchive REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)
find_package(simdjson REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(ZLIB REQUIRED)

# These have no CMake package, or like oneDNN one that asks for much that is not needed.
foreach(library IN ITEMS cld2 dnnl md4c-html minizip nettle stemmer xlsxwriter xxhash zstd)
  if(NOT TARGET topicsmith_external::${library})
    find_library(TOPICSMITH_${library}_LIBRARY ${library} REQUIRED)
    add_library(topicsmith_external::${library} UNKNOWN IMPORTED)
    set_target_properties(topicsmith_external::${library} PROPERTIES IMPORTED_LOCATION ${TOPICSMITH_${library}_LIBRARY})
  endif()
endforeach()

# Debian builds Gumbo with its assertions, which some broken pages fail. Linked statically, they can be turned into
# errors; see formats/prose/html_tree.cpp. A shared object can hold that library only if it does not export it.
if(NOT TARGET topicsmith_external::gumbo)
  find_library(TOPICSMITH_gumbo_LIBRARY NAMES libgumbo.a gumbo REQUIRED)
  add_library(topicsmith_external::gumbo UNKNOWN IMPORTED)
  set_target_properties(topicsmith_external::gumbo PROPERTIES IMPORTED_LOCATION ${TOPICSMITH_gumbo_LIBRARY}
                        INTERFACE_LINK_LIBRARIES "-Wl,--wrap=__assert_fail;-Wl,--exclude-libs,libgumbo.a")
endif()
