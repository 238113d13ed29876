# find_package(hipblas), with the target and variables of ROCm's package.
include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")

foreach(_hipblas_name hipblas HIPBLAS)
  set(${_hipblas_name}_INCLUDE_DIR "${hip_INCLUDE_DIR}")
  set(${_hipblas_name}_INCLUDE_DIRS "${hip_INCLUDE_DIR}")
  set(${_hipblas_name}_LIBRARIES roc::hipblas)
endforeach()
unset(_hipblas_name)

if(NOT TARGET roc::hipblas)
  add_library(roc::hipblas SHARED IMPORTED)
  set_target_properties(roc::hipblas PROPERTIES
    IMPORTED_LOCATION "${hip_LIB_INSTALL_DIR}/libhipblas.so"
    INTERFACE_LINK_LIBRARIES hip::host)
endif()
