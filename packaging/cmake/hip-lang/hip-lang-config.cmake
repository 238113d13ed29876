# CMake loads this for enable_language(HIP), and links every target that has HIP sources with hip-lang::device.
include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

foreach(_hip_target hip-lang::amdhip64 hip-lang::host hip-lang::device)
  if(NOT TARGET ${_hip_target})
    add_library(${_hip_target} INTERFACE IMPORTED)
    set_target_properties(${_hip_target} PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
  endif()
endforeach()
unset(_hip_target)

set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
