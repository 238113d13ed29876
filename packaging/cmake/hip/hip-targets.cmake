# What the packages hip and hip-lang and the module FindHIP share: HIP's paths and targets.
#   hip::host    The runtime, for host code under any compiler.
#   hip::device  That, and a target's C++ files are HIP. Their compiler must be hipcc or heddle++.
get_filename_component(HIP_PACKAGE_PREFIX_DIR "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

set(HIP_PLATFORM amd)
set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)
foreach(_hip_name hip HIP)
  set(${_hip_name}_INCLUDE_DIR "${HIP_PACKAGE_PREFIX_DIR}/include")
  set(${_hip_name}_INCLUDE_DIRS "${HIP_PACKAGE_PREFIX_DIR}/include")
  set(${_hip_name}_LIB_INSTALL_DIR "${HIP_PACKAGE_PREFIX_DIR}/lib")
  set(${_hip_name}_BIN_INSTALL_DIR "${HIP_PACKAGE_PREFIX_DIR}/bin")
  set(${_hip_name}_HIPCC_EXECUTABLE "${HIP_PACKAGE_PREFIX_DIR}/bin/hipcc")
  set(${_hip_name}_HIPCONFIG_EXECUTABLE "${HIP_PACKAGE_PREFIX_DIR}/bin/hipconfig")
  set(${_hip_name}_LIBRARY hip::host hip::device)
  set(${_hip_name}_LIBRARIES hip::host hip::device)
endforeach()
unset(_hip_name)

if(TARGET hip::host)
  return()
endif()

add_library(hip::amdhip64 SHARED IMPORTED)
set_target_properties(hip::amdhip64 PROPERTIES
  IMPORTED_LOCATION "${hip_LIB_INSTALL_DIR}/libheddle_hip.so"
  INTERFACE_INCLUDE_DIRECTORIES "${hip_INCLUDE_DIR}"
  INTERFACE_COMPILE_DEFINITIONS "__HIP_PLATFORM_AMD__=1;__HEDDLE__=1")

# Projects read the properties of these two directly, so each repeats those that ROCm's has.
add_library(hip::host INTERFACE IMPORTED)
set_target_properties(hip::host PROPERTIES
  INTERFACE_LINK_LIBRARIES hip::amdhip64
  INTERFACE_COMPILE_DEFINITIONS "__HIP_PLATFORM_AMD__=1")

add_library(hip::device INTERFACE IMPORTED)
set_target_properties(hip::device PROPERTIES
  INTERFACE_LINK_LIBRARIES hip::host
  INTERFACE_INCLUDE_DIRECTORIES "${hip_INCLUDE_DIR}"
  INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-x hip>")
