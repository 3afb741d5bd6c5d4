# Each kind of test has a folder, and all but the unit tests have a runner that can be used alone.

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.cpp)
add_executable(ompc-unit-tests ${unit_tests})
target_compile_options(ompc-unit-tests PRIVATE ${OMPC_WARNINGS} -O0)
target_link_libraries(ompc-unit-tests PRIVATE ompc-driver ompc-host ompc-simulator-objects)
target_link_options(ompc-unit-tests PRIVATE ${OMPC_LINK_OPTIONS})
target_compile_definitions(ompc-unit-tests PRIVATE OMPC_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME unit COMMAND ompc-unit-tests)

function(ompc_test name)
  add_test(NAME ${name} COMMAND python3 -B ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "OMPC=${PROJECT_BINARY_DIR}/bin/ompc")
endfunction()

ompc_test(diagnostics run_diagnostics.py diagnostics --every-id)
ompc_test(golden run_golden.py golden)
ompc_test(random random/compare.py --count=30)
ompc_test(profile run_profiles.py profile)
ompc_test(profile/no-toolkit run_profiles.py profile --flags=--cuda-path=/nowhere)

file(GLOB groups CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} programs/*)
foreach(group ${groups})
  set(run run_programs.py ${group})
  ompc_test(${group}/O0 ${run} --flags=-O0)
  ompc_test(${group}/O2 ${run} --flags=-O2 --also-with=OMPC_VGPU=warp=64,cyclic,seed=1)
  ompc_test(${group}/generic ${run} "--flags=-O2 -fopenmp-no-spmdization")
  ompc_test(${group}/cpu ${run} "--flags=-O2 --offload-arch=cpu")
  ompc_test(${group}/sm_90-O0 ${run} "--flags=-O0 --offload-arch=sm_90")
  ompc_test(${group}/sm_90-O2 ${run} "--flags=-O2 --offload-arch=sm_90"
            --also-with=OMPC_SIMULATE=seed=1)
  ompc_test(${group}/amd ${run} "--flags=-O2 --offload-arch=gfx90a,gfx942,gfx1100" --link-only
            "--needs=device libraries")
  if(NOT group MATCHES "bugs|stops")
    ompc_test(${group}/checked ${run} "--flags=-O2 -fsanitize=offload")
  endif()
endforeach()

file(GLOB driver_tests CONFIGURE_DEPENDS driver/test_*.py)
foreach(file ${driver_tests})
  cmake_path(GET file STEM name)
  ompc_test(driver/${name} -m unittest driver.${name})
endforeach()

file(GLOB lessons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/[0-9]*
     ${PROJECT_SOURCE_DIR}/examples/assignments ${PROJECT_SOURCE_DIR}/examples/assignments/[0-9]*)
foreach(lesson ${lessons})
  cmake_path(GET lesson FILENAME name)
  ompc_test(course/${name} run_pages.py ${lesson}/README.md)
endforeach()
