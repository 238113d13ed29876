# ur_tests takes its devices from HEDDLE_DEVICES, and its containers from its own folder.

function(add_container source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source STEM name)
  add_custom_command(OUTPUT ${name}.co
    COMMAND ${PROJECT_BINARY_DIR}/bin/hipcc --genco ${ARGN} ${source} -o ${name}.co
    DEPENDS ${source} ${PROJECT_SOURCE_DIR}/include/heddle/work_item.h hipcc heddle-kernelc heddle_devicelib
    VERBATIM)
endfunction()

add_container(kernels.hip)
add_container(link_caller.hip -fgpu-rdc)
add_container(link_callee.hip -fgpu-rdc)
add_container(${PROJECT_SOURCE_DIR}/examples/unified_runtime/blur.hip)

add_executable(ur_tests fixture.cpp handle_test.cpp kernel_test.cpp memory_test.cpp object_test.cpp platform_test.cpp
  transfer_test.cpp kernels.co link_caller.co link_callee.co)
target_link_libraries(ur_tests PRIVATE heddle_ur GTest::gtest)
target_compile_options(ur_tests PRIVATE -O0)

function(add_ur_test name)
  add_test(NAME ur.${name} COMMAND ur_tests --gtest_brief=1)
  heddle_test_environment(ur.${name} ${ARGN})
  set_tests_properties(ur.${name} PROPERTIES TIMEOUT 300)
endfunction()

add_ur_test(one_device)
add_ur_test(vector HEDDLE_DEVICES=cpu:2)
add_ur_test(scalar HEDDLE_DEVICES=cpu:2 HEDDLE_CPU_MODE=scalar)
heddle_add_gpu_test(ur.cuda cuda ur_tests --gtest_brief=1)
heddle_add_gpu_test(ur.cuda_and_cpu cuda,cpu ur_tests --gtest_brief=1)

add_executable(ur_example ${PROJECT_SOURCE_DIR}/examples/unified_runtime/blur.c blur.co)
target_compile_options(ur_example PRIVATE -std=c99 -pedantic)
target_link_libraries(ur_example PRIVATE heddle_ur)
add_test(NAME ur.example COMMAND ur_example blur.co)
heddle_test_environment(ur.example)

add_test(NAME ur.bad_setting COMMAND ur_example blur.co)
heddle_test_environment(ur.bad_setting HEDDLE_DEVICES=abacus)
set_tests_properties(ur.bad_setting PROPERTIES PASS_REGULAR_EXPRESSION "HEDDLE_DEVICES.*abacus")
