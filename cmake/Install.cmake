# `cmake --install` and the Debian package. Both hold bin/ompc, lib/ompc, the man page and the course.

# The list of options in the man page is ompc's own --help, so the two cannot drift apart.
set(man_page ${PROJECT_BINARY_DIR}/ompc.1)
add_custom_command(OUTPUT ${man_page}
  COMMAND ${CMAKE_COMMAND} -D OMPC=$<TARGET_FILE:ompc> -D VERSION=${PROJECT_VERSION}
          -D TEMPLATE=${PROJECT_SOURCE_DIR}/docs/ompc.1.in -D OUTPUT=${man_page}
          -P ${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake
  DEPENDS ompc docs/ompc.1.in ${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake
  VERBATIM)

# All that is installed, without the tests.
get_property(runtime_targets DIRECTORY runtime PROPERTY BUILDSYSTEM_TARGETS)
add_custom_target(product ALL DEPENDS ${man_page})
add_dependencies(product ompc ${runtime_targets})

# The lessons refer to the manual and to the device runtime's source.
foreach(folder examples docs runtime/device)
  cmake_path(GET folder PARENT_PATH parent)
  install(DIRECTORY ${folder} DESTINATION share/ompc/${parent} USE_SOURCE_PERMISSIONS)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ompc/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/ompc/${folder} SYMBOLIC)
endforeach()

# ompc looks in ../lib/ompc and ../share/ompc, so these places are fixed.
install(TARGETS ompc DESTINATION bin)
install(DIRECTORY ${OMPC_RESOURCES} DESTINATION lib USE_SOURCE_PERMISSIONS)
install(FILES ${man_page} DESTINATION share/man/man1)
install(FILES LICENSE DESTINATION share/doc/ompc RENAME copyright)
install(FILES CHANGELOG.md DESTINATION share/doc/ompc)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ompc authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compiler for C with OpenMP offload")
set(CPACK_PACKAGE_DESCRIPTION
    "Compiles OpenMP target regions for NVIDIA and AMD GPUs, for the processor,\nand for a virtual GPU that runs on any machine.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# dpkg-shlibdeps finds what ompc loads. These are what it links users' programs with.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "gcc, libc6-dev, libomp-22-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS lld-22)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb, rocm-device-libs")
include(CPack)
