# The paths under which builds and loaders expect the parts of ROCm.

# Makes each PATH of the prefix a link to `target`, which is a path of the prefix too.
function(add_prefix_links target)
  foreach(path IN LISTS ARGN)
    cmake_path(GET path PARENT_PATH folder)
    file(RELATIVE_PATH relative /${folder} /${target})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    file(CREATE_LINK ${relative} ${PROJECT_BINARY_DIR}/${path} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/${path} DESTINATION ${folder})
  endforeach()
endfunction()

function(add_prefix_file path text)
  cmake_path(GET path PARENT_PATH folder)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${path} CONTENT "${text}")
  install(FILES ${PROJECT_BINARY_DIR}/${path} DESTINATION ${folder})
endfunction()

add_prefix_links(lib/libheddle_hip.so.${PROJECT_VERSION_MAJOR}
  lib/libamdhip64.so lib/libamdhip64.so.7 lib/libhiprtc.so lib/libhiprtc.so.7 lib/librocm-core.so lib/librocm-core.so.1)
add_prefix_links(lib/libroctx64.so lib/libroctx64.so.4 lib/librocprofiler-sdk-roctx.so.1)

# `hipconfig --hipclangpath` names lib/heddle/bin, where builds expect what ROCm has in llvm/bin.
foreach(folder bin lib/heddle/bin llvm/bin lib/llvm/bin)
  add_prefix_links(bin/heddle++ ${folder}/amdclang ${folder}/amdclang++)
endforeach()
foreach(folder lib/heddle/bin llvm/bin lib/llvm/bin)
  add_prefix_links(bin/heddle++ ${folder}/clang ${folder}/clang++)
  add_prefix_links(bin/rocm_agent_enumerator ${folder}/amdgpu-arch ${folder}/offload-arch)
endforeach()

foreach(script hipcc_cmake_linker_helper rocminfo)
  configure_file(${script} ${PROJECT_BINARY_DIR}/bin/${script} COPYONLY)
  install(PROGRAMS ${script} TYPE BIN)
endforeach()

add_prefix_file(.info/version "${hip_version}\n")
string(REGEX REPLACE "^(.*)\\.(.*)\\.(.*)$" "HIP_VERSION_MAJOR=\\1\nHIP_VERSION_MINOR=\\2\nHIP_VERSION_PATCH=\\3\n"
  hip_version_lines ${hip_version})
add_prefix_file(share/hip/version "${hip_version_lines}HIP_VERSION_GITHASH=heddle\n")
