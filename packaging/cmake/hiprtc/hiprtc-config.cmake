# find_package(hiprtc). Its functions are in HIP's runtime.
include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

foreach(_hiprtc_name INCLUDE_DIR INCLUDE_DIRS LIB_INSTALL_DIR BIN_INSTALL_DIR)
  set(hiprtc_${_hiprtc_name} "${hip_${_hiprtc_name}}")
endforeach()
unset(_hiprtc_name)

if(NOT TARGET hiprtc::hiprtc)
  add_library(hiprtc::hiprtc INTERFACE IMPORTED)
  set_target_properties(hiprtc::hiprtc PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
endif()
