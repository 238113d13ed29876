cmake_minimum_required(VERSION 3.25)

include(cmake/Defaults.cmake)
project(Heddle VERSION 0.1.0 LANGUAGES C CXX)

include(CTest)
include(cmake/Dependencies.cmake)
include(cmake/HipProgram.cmake)
include(cmake/PrecompiledHeaders.cmake)
include(cmake/Prefix.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Warnings.cmake)

add_subdirectory(src)
add_subdirectory(packaging)
if(BUILD_TESTING)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
