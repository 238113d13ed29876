# find_package(hiprtc). Its functions are in HIP's runtime.
include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")

if(NOT TARGET hiprtc::hiprtc)
  add_library(hiprtc::hiprtc INTERFACE IMPORTED)
  set_target_properties(hiprtc::hiprtc PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
endif()
