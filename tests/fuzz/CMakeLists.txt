# The fuzzer, which `scripts/fuzz` builds in a folder of its own with -DOMPC_FUZZ=ON.

add_executable(ompc-fuzz FrontEnd.cpp Mutations.cpp)
target_compile_options(ompc-fuzz PRIVATE ${OMPC_WARNINGS})
target_link_libraries(ompc-fuzz PRIVATE ompc-parse)
target_link_options(ompc-fuzz PRIVATE ${OMPC_LINK_OPTIONS} -fsanitize=fuzzer,address,undefined)
