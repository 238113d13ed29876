# find_package(rocprofiler-sdk-roctx), for the ranges and marks that `heddle trace` records.
include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

set(rocprofiler-sdk-roctx_INCLUDE_DIR "${hip_INCLUDE_DIR}")
set(rocprofiler-sdk-roctx_LIB_DIR "${hip_LIB_INSTALL_DIR}")

if(NOT TARGET rocprofiler-sdk-roctx::rocprofiler-sdk-roctx)
  add_library(rocprofiler-sdk-roctx::rocprofiler-sdk-roctx SHARED IMPORTED)
  set_target_properties(rocprofiler-sdk-roctx::rocprofiler-sdk-roctx PROPERTIES
    IMPORTED_LOCATION "${hip_LIB_INSTALL_DIR}/libroctx64.so"
    INTERFACE_INCLUDE_DIRECTORIES "${hip_INCLUDE_DIR}")
endif()
