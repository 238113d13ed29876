# Choices that must be made before project(). Each yields to the user's own.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
if(NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  set(CMAKE_C_COMPILER clang-22)
endif()

# A launcher is part of every command, so a ccache that is installed later would have everything compiled again. Only
# a new build folder looks for one.
if(NOT DEFINED HEDDLE_CCACHE)
  find_program(found_ccache ccache NO_CACHE)
  set(HEDDLE_CCACHE ${found_ccache} CACHE FILEPATH "ccache, or nothing")
endif()
if(HEDDLE_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # The depend mode saves a run of the preprocessor on each miss. Precompiled headers need the sloppiness.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_DEPEND=1 CCACHE_INODECACHE=1 CCACHE_SLOPPINESS=pch_defines,time_macros
    ${HEDDLE_CCACHE})
endif()

set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of the Release build")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
