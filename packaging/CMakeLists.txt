# What users' build systems look for in a prefix. Each file also goes into the build folder, which works in place.
include(CMakePackageConfigHelpers)

file(STRINGS ${PROJECT_SOURCE_DIR}/include/hip/hip_version.h hip_version REGEX "define HIP_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM hip_version REPLACE ".* " "")
list(JOIN hip_version . hip_version)

file(GLOB packages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cmake/*/*.cmake)
foreach(package IN LISTS packages)
  configure_file(${package} ${PROJECT_BINARY_DIR}/lib/${package} COPYONLY)
  if(package MATCHES "^(cmake/(hip|rocm-core).*-config)\\.cmake$")
    write_basic_package_version_file(${PROJECT_BINARY_DIR}/lib/${CMAKE_MATCH_1}-version.cmake
      VERSION ${hip_version} COMPATIBILITY AnyNewerVersion)
  endif()
endforeach()

function(write_pkg_config_files folder prefix)
  set(interface hip)
  set(description "HIP's runtime API, for host code")
  set(definitions "-D__HIP_PLATFORM_AMD__ -D__HEDDLE__")
  configure_file(pkgconfig/heddle.pc.in ${folder}/heddle-hip.pc @ONLY)
  set(interface ur)
  set(description "Unified Runtime")
  set(definitions "")
  configure_file(pkgconfig/heddle.pc.in ${folder}/heddle-ur.pc @ONLY)
endfunction()
write_pkg_config_files(${PROJECT_BINARY_DIR}/lib/pkgconfig "\${pcfiledir}/../..")
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake ${PROJECT_BINARY_DIR}/lib/pkgconfig DESTINATION lib)

include(RocmNames.cmake)

# Clang's tools read these when compile_commands.json names a compiler in the same folder.
foreach(file bin/clang.cfg bin/clang++.cfg lib/heddle/bin/clang++.cfg llvm/bin/clang++.cfg lib/llvm/bin/clang++.cfg)
  cmake_path(GET file PARENT_PATH folder)
  string(REGEX REPLACE "[^/]+" ".." prefix ${folder})
  set(language "")
  if(file STREQUAL bin/clang.cfg) # The one for hipcc.
    set(language "-x hip")
  endif()
  configure_file(clang.cfg.in ${PROJECT_BINARY_DIR}/${file} @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${file} DESTINATION ${folder})
endforeach()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION share/doc/heddle)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/doc/heddle)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/.github/actions DESTINATION share/doc/heddle/examples/ci)

# Only the archive has it. See `bundle`.
add_executable(launcher launcher.cpp)
set_target_properties(launcher PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_options(launcher PRIVATE LINKER:--wrap=__libc_start_main)

include(Debian.cmake)
