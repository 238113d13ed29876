# find_package(IntelSYCL), for projects that were written for DPC++. The C++ compiler must be heddle++.
get_filename_component(SYCL_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
get_filename_component(SYCL_LIBRARY_DIR "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(SYCL_FLAGS -fsycl)

if(NOT TARGET IntelSYCL::SYCL_CXX)
  add_library(IntelSYCL::SYCL_CXX INTERFACE IMPORTED)
  set_target_properties(IntelSYCL::SYCL_CXX PROPERTIES
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-fsycl>"
    INTERFACE_LINK_OPTIONS -fsycl)
endif()

# add_sycl_to_target(TARGET name [SOURCES file...])
# Compiles those sources, or else all the target's C++ files, as SYCL.
function(add_sycl_to_target)
  cmake_parse_arguments(PARSE_ARGV 0 argument "" TARGET SOURCES)
  if(argument_SOURCES)
    set_property(SOURCE ${argument_SOURCES} APPEND PROPERTY COMPILE_OPTIONS -fsycl)
  else()
    target_compile_options(${argument_TARGET} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fsycl>")
  endif()
  target_link_options(${argument_TARGET} PUBLIC -fsycl)
endfunction()
