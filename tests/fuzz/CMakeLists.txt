# The fuzzers, which `scripts/fuzz` and `scripts/fuzz-ptx` build in a folder of their own.

add_executable(ompc-fuzz FrontEnd.cpp Mutations.cpp)
target_compile_options(ompc-fuzz PRIVATE ${OMPC_WARNINGS})
target_link_libraries(ompc-fuzz PRIVATE ompc-parse)
target_link_options(ompc-fuzz PRIVATE ${OMPC_LINK_OPTIONS} -fsanitize=fuzzer,address,undefined)

add_executable(ompc-fuzz-ptx Ptx.cpp)
target_compile_options(ompc-fuzz-ptx PRIVATE ${OMPC_WARNINGS})
target_link_libraries(ompc-fuzz-ptx PRIVATE ompc-simulator-objects)
target_link_options(ompc-fuzz-ptx PRIVATE -fsanitize=fuzzer,address,undefined)
