# One suite for every back end. Each folder is a target and a GoogleTest program, conformance_FOLDER, which takes its
# devices from HEDDLE_DEVICES and can be carried to another machine together with a prefix.

# A configuration marked OPTIONAL is skipped on a machine that lacks its hardware.
function(add_conformance_test folder configuration)
  cmake_parse_arguments(PARSE_ARGV 2 argument OPTIONAL "" "")
  set(test conformance.${folder}.${configuration})
  add_test(NAME ${test} COMMAND conformance_${folder} --gtest_brief=1)
  heddle_test_environment(${test} HEDDLE_DEVICES=cpu:2 ${argument_UNPARSED_ARGUMENTS})
  set_tests_properties(${test} PROPERTIES TIMEOUT 900)
  if(argument_OPTIONAL)
    set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

# Checks that each of a suite's kernels compiles to PTX, which needs no GPU.
function(add_ptx_test folder)
  add_test(NAME conformance.${folder}.ptx
    COMMAND heddle-kernelc compile --all --sm=90 $<TARGET_FILE:conformance_${folder}>)
endfunction()

set_property(SOURCE language/arguments.hip PROPERTY COMPILE_OPTIONS -O2)
set_property(SOURCE language/flushing.hip PROPERTY COMPILE_OPTIONS -fgpu-flush-denormals-to-zero)
set_property(SOURCE per_thread/twins.hip PROPERTY COMPILE_OPTIONS -fgpu-default-stream=per-thread)

foreach(folder amd api language per_thread)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.hip)
  if(NOT sources)
    continue()
  endif()
  # -O0 makes the build quicker. It applies only to the host's code, and kernels are still optimised. With no chip, one
  # program serves both warp sizes.
  heddle_add_hip_program(conformance_${folder} SOURCES ${sources} FLAGS -O0 --offload-arch=none
    -I${CMAKE_CURRENT_SOURCE_DIR} --embed-dir=${CMAKE_CURRENT_BINARY_DIR})
  target_sources(conformance_${folder} PRIVATE main.cpp)
  target_include_directories(conformance_${folder} SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(conformance_${folder} PRIVATE GTest::gtest)

  add_conformance_test(${folder} vector)
  add_conformance_test(${folder} scalar HEDDLE_CPU_MODE=scalar)
  heddle_add_gpu_test(conformance.${folder}.cuda cuda conformance_${folder} --gtest_brief=1)
  add_ptx_test(${folder})
endforeach()

add_custom_command(OUTPUT sample_module.co
  COMMAND ${PROJECT_BINARY_DIR}/bin/hipcc --genco ${CMAKE_CURRENT_SOURCE_DIR}/sample_module.hip -o sample_module.co
  DEPENDS sample_module.hip ${PROJECT_SOURCE_DIR}/src/support/container.h
  VERBATIM)
add_custom_target(conformance_module DEPENDS sample_module.co)
add_dependencies(conformance_module hipcc heddle-kernelc heddle_devicelib)
add_dependencies(conformance_api conformance_module)

if(TARGET conformance_language)
  add_conformance_test(language vector_warp64 HEDDLE_WARP_SIZE=64)
  add_conformance_test(language scalar_warp64 HEDDLE_WARP_SIZE=64 HEDDLE_CPU_MODE=scalar)
  heddle_add_gpu_test(conformance.language.cuda_warp64 cuda conformance_language --gtest_brief=1)
  heddle_test_environment(conformance.language.cuda_warp64 HEDDLE_DEVICES=cuda HEDDLE_CHIP=gfx90a)
  add_conformance_test(language avx2 HEDDLE_CPU_ISA=avx2 OPTIONAL)
  add_conformance_test(language sse2 HEDDLE_CPU_ISA=sse2)
endif()

add_conformance_test(amd vector_warp64 HEDDLE_WARP_SIZE=64)
add_conformance_test(amd scalar_warp64 HEDDLE_WARP_SIZE=64 HEDDLE_CPU_MODE=scalar)

# The checker must find nothing wrong with the builtins' own accesses.
add_test(NAME conformance.amd.checked COMMAND ${PROJECT_BINARY_DIR}/bin/heddle check $<TARGET_FILE:conformance_amd>
  --gtest_brief=1 --gtest_filter=AmdMemory.*:*Gfx11)
heddle_test_environment(conformance.amd.checked)
