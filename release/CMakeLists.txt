# What a download has beyond an installation. scripts/release builds it.

configure_file(${LLVM_LIBRARY_DIR}/libomp.so ${OMPC_RESOURCES}/libomp.so COPYONLY)

target_sources(ompc PRIVATE OldGlibc.cpp)
target_link_options(ompc-simulator PRIVATE LINKER:--exclude-libs,ALL)

llvm_map_components_to_libnames(llvm_parts LTO Option Passes DTLTO)
add_executable(ompc-lld Lld.cpp)
target_include_directories(ompc-lld SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(ompc-lld PRIVATE ${LLVM_LIBRARY_DIR}/liblldELF.a
                      ${LLVM_LIBRARY_DIR}/liblldCommon.a ${llvm_parts})
target_link_options(ompc-lld PRIVATE ${OMPC_LINK_OPTIONS})
set_target_properties(ompc-lld PROPERTIES OUTPUT_NAME ld.lld RUNTIME_OUTPUT_DIRECTORY ${OMPC_RESOURCES})
