# find_package(rocm-core). Its functions, which give ROCm's version and prefix, are in HIP's runtime.
include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

set(ROCM_PATH "${HIP_PACKAGE_PREFIX_DIR}")
set(rocm_core_INCLUDE_DIR "${hip_INCLUDE_DIR}")
set(ROCM_CORE_INCLUDE_DIR "${hip_INCLUDE_DIR}")
set(rocm_core_LIB_DIR "${hip_LIB_INSTALL_DIR}")
set(ROCM_CORE_LIB_DIR "${hip_LIB_INSTALL_DIR}")

if(NOT TARGET rocm-core)
  add_library(rocm-core INTERFACE IMPORTED)
  set_target_properties(rocm-core PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
endif()
