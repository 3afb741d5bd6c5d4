# Everything that ompc adds to a user's program, laid out in OMPC_RESOURCES as it is installed.

file(GLOB headers CONFIGURE_DEPENDS include/*.h)
foreach(header ${headers})
  cmake_path(GET header FILENAME name)
  configure_file(${header} ${OMPC_RESOURCES}/include/${name} COPYONLY)
endforeach()
configure_file(host/host.link ${OMPC_RESOURCES}/host.link COPYONLY)
configure_file(host/host.exports ${OMPC_RESOURCES}/host.exports COPYONLY)

# The device runtime: one source, built to one bitcode file for each machine.
file(GLOB portable CONFIGURE_DEPENDS device/*.cpp)
file(GLOB device_headers CONFIGURE_DEPENDS abi/* device/*.h device/arch/*.h)
set(hardware_only device/arch/Strings.cpp device/arch/VendorMath.cpp)
set(nvptx_flags --target=nvptx64-nvidia-cuda -march=sm_70 --cuda-feature=+ptx70)

function(ompc_device_runtime machine)
  cmake_parse_arguments(PARSE_ARGV 1 runtime "" "" "FLAGS;SOURCES")
  set(sources ${portable} device/arch/${machine}.cpp ${runtime_SOURCES})
  list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
  string(JOIN "" includes ${includes})
  # One translation unit, so that the machine's layer is inlined and its constants are folded.
  file(CONFIGURE OUTPUT ${machine}.cpp CONTENT "${includes}")
  set(bitcode ${OMPC_RESOURCES}/device-${machine}.bc)
  add_custom_command(OUTPUT ${bitcode}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang++ ${runtime_FLAGS} -nogpulib -std=c++20 -O2
            -ffreestanding -nostdlibinc -fno-exceptions -fno-rtti -fconvergent-functions
            -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-strict-aliasing
            -fno-discard-value-names ${OMPC_WARNINGS} -I ${CMAKE_CURRENT_SOURCE_DIR}
            -emit-llvm -c ${machine}.cpp -o ${bitcode}
    DEPENDS ${sources} ${device_headers} ${CMAKE_CURRENT_BINARY_DIR}/${machine}.cpp
    VERBATIM)
  add_custom_target(ompc-device-${machine} ALL DEPENDS ${bitcode})
endfunction()

ompc_device_runtime(vgpu FLAGS ${nvptx_flags})
ompc_device_runtime(cpu FLAGS ${nvptx_flags})
ompc_device_runtime(nvptx FLAGS ${nvptx_flags} SOURCES ${hardware_only})
ompc_device_runtime(amdgcn FLAGS --target=amdgcn-amd-amdhsa SOURCES ${hardware_only})

function(ompc_host_library name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC .)
  target_compile_options(${name} PRIVATE ${OMPC_WARNINGS} -ftls-model=initial-exec)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                                           ARCHIVE_OUTPUT_DIRECTORY ${OMPC_RESOURCES})
endfunction()

ompc_host_library(ompc-host host trace vgpu)
ompc_host_library(ompc-check check)
target_compile_options(ompc-check PRIVATE -fno-semantic-interposition)

# The simulator stands in for NVIDIA's driver. Its arithmetic is exactly what each lambda says.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS simulator/*.cpp)
add_library(ompc-simulator-objects OBJECT ${sources})
target_include_directories(ompc-simulator-objects PUBLIC .)
target_compile_options(ompc-simulator-objects PRIVATE ${OMPC_WARNINGS} -fvisibility=hidden -fwrapv
                                                      -ffp-contract=off -fno-math-errno)
target_precompile_headers(ompc-simulator-objects PRIVATE <algorithm> <deque> <functional>
                                                         <map> <mutex> <random> <set>)
set_target_properties(ompc-simulator-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(ompc-simulator SHARED $<TARGET_OBJECTS:ompc-simulator-objects>)
set_target_properties(ompc-simulator PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                                                LIBRARY_OUTPUT_DIRECTORY ${OMPC_RESOURCES}/simulator)

add_custom_command(OUTPUT ${OMPC_RESOURCES}/image-start.o
  COMMAND ${CMAKE_CXX_COMPILER} -O2 -fPIC -fno-exceptions ${OMPC_WARNINGS}
          -c ${CMAKE_CURRENT_SOURCE_DIR}/image/Start.cpp -o ${OMPC_RESOURCES}/image-start.o
  DEPENDS image/Start.cpp
  VERBATIM)
add_custom_target(ompc-image-start ALL DEPENDS ${OMPC_RESOURCES}/image-start.o)
