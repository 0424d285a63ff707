# The toolchain of scripts/build-portable-wheels, which fills the folder PORTABLE first.
set(portable $ENV{PORTABLE})
set(CMAKE_C_COMPILER ${portable}/compiler/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${portable}/compiler/bin/x86_64-conda-linux-gnu-g++)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_LIBRARY_ARCHITECTURE x86_64-linux-gnu)
list(PREPEND CMAKE_PREFIX_PATH ${portable}/libraries)

# Debian's headers come after the compiler's own, so that those of glibc are 2.28's.
set(CMAKE_C_FLAGS_INIT "-isystem ${portable}/libraries/include -idirafter /usr/include -idirafter /usr/include/x86_64-linux-gnu")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})

# Systems of that age have GCC 7's libstdc++ or a later one. Whatever it lacks is copied in from the compiler's archive.
set(CMAKE_CXX_STANDARD_LIBRARIES_INIT
    "${portable}/runtime/lib/libstdc++.so.6 -l:libstdc++.a ${portable}/libraries/lib/single_threaded.o -ldl -lpthread -lrt")
foreach(kind IN ITEMS EXE MODULE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-L${portable}/libraries/lib -Wl,--as-needed,--exclude-libs,ALL,--allow-shlib-undefined")
endforeach()
