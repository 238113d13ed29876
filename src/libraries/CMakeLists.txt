# Libraries that HIP programs link by ROCm's names. Each folder here has its own CMakeLists.txt, such as:
#
#   add_library_engine(heddle_fft plan.cpp transform.cpp)
#   add_hip_library(hipfft SOVERSION 0 EXPORTS hipfft* SOURCES hipfft.cpp ENGINES heddle_fft
#     PACKAGE hipfft VERSION 1.0.20 TARGET hip::hipfft)
include(CMakePackageConfigHelpers)

# All the libraries share one precompiled header, so none of their files may have compile options of its own.
function(use_library_layer target)
  target_link_libraries(${target} PRIVATE heddle_libraries heddle heddle_hip heddle_support)
  target_precompile_headers(${target} REUSE_FROM heddle_libraries)
  set_target_properties(${target} PROPERTIES DEFINE_SYMBOL "")
endfunction()

# Makes a shared library export only the symbols that match the patterns after it, and installs it.
function(finish_shared_library target)
  list(JOIN ARGN "; " patterns)
  file(CONFIGURE OUTPUT ${target}.map CONTENT "{ global: ${patterns}; local: *; };\n")
  # Queued work runs its code, so it is never unloaded.
  target_link_options(${target} PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions LINKER:--no-undefined
    LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  install(TARGETS ${target} LIBRARY DESTINATION lib)
endfunction()

# add_library_engine(NAME SOURCE...) makes a static library, of which each front links a copy.
function(add_library_engine name)
  add_library(${name} STATIC ${ARGN})
  use_library_layer(${name})
endfunction()

# add_hip_library(NAME SOVERSION number EXPORTS pattern... SOURCES file... [ENGINES target...]
#                 [PACKAGE name VERSION version TARGET name... [NEEDS package...]])
#
# With PACKAGE, find_package gives the imported targets, and the variables PACKAGE_INCLUDE_DIRS and PACKAGE_LIBRARIES.
# It finds the packages in NEEDS first.
function(add_hip_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "SOVERSION;PACKAGE;VERSION" "EXPORTS;SOURCES;ENGINES;TARGET;NEEDS")
  add_library(${name} SHARED ${library_SOURCES})
  target_link_libraries(${name} PUBLIC heddle_hip PRIVATE ${library_ENGINES})
  use_library_layer(${name})
  set_target_properties(${name} PROPERTIES SOVERSION ${library_SOVERSION})
  finish_shared_library(${name} ${library_EXPORTS})
  if(library_PACKAGE)
    string(TOUPPER ${library_PACKAGE} upper_package)
    list(GET library_TARGET 0 first_target)
    set(stem ${PROJECT_BINARY_DIR}/lib/cmake/${library_PACKAGE}/${library_PACKAGE}-config)
    configure_file(${PROJECT_SOURCE_DIR}/packaging/library-config.cmake.in ${stem}.cmake @ONLY)
    write_basic_package_version_file(${stem}-version.cmake VERSION ${library_VERSION} COMPATIBILITY AnyNewerVersion)
  endif()
endfunction()

# Gives a library another file name in lib/.
function(add_library_alias alias file)
  file(CREATE_LINK ${file} ${PROJECT_BINARY_DIR}/lib/${alias} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/lib/${alias} DESTINATION lib)
endfunction()

target_sources(heddle_hip PRIVATE ../frontends/hip/runtime/library_access.cpp)

add_subdirectory(common)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_ITEM folders common)
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
