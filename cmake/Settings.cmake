# The language, the warnings and the dependencies that every part of the build shares.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()
set(OMPC_WARNINGS -Wall -Wextra -Werror -Wno-missing-field-initializers)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_program(OMPC_CLANG clang++ HINTS ${LLVM_TOOLS_BINARY_DIR} /usr/lib/llvm-22/bin REQUIRED)

# An installation uses the system's libomp and lld, and a download brings its own.
option(OMPC_DOWNLOAD "Build the tree that scripts/release packs" OFF)
if(OMPC_DOWNLOAD)
  set(OMPC_LIBOMP_NAME libomp.so)
  set_property(TARGET zstd::libzstd_shared PROPERTY IMPORTED_LOCATION ${LLVM_LIBRARY_DIR}/libzstd.a)
else()
  set(OMPC_LIBOMP_NAME libomp.so.5)
  set(OMPC_LLVM_LIBRARY_FOLDER ${LLVM_LIBRARY_DIR})
  set(OMPC_LLVM_TOOL_FOLDER ${LLVM_TOOLS_BINARY_DIR})
endif()

# Static and not position-independent, LLVM starts four times faster.
set(OMPC_LINK_OPTIONS -no-pie -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld
                      LINKER:--gc-sections LINKER:--as-needed)

# The build tree has the layout of an installation, so ompc finds its files in one way.
set(OMPC_RESOURCES ${PROJECT_BINARY_DIR}/lib/ompc)
