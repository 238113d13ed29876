add_executable(cuda_tests operations_test.cpp printer_test.cpp)
target_link_libraries(cuda_tests PRIVATE heddle GTest::gtest_main)
add_test(NAME cuda COMMAND cuda_tests)

add_executable(if_gpu if_gpu.cpp)
target_compile_definitions(if_gpu PRIVATE SKIPPED=${HEDDLE_NO_GPU_STATUS})

add_subdirectory(fake_driver)
set(fake_driver_folder ${CMAKE_CURRENT_BINARY_DIR}/fake_driver)
add_subdirectory(on_fake_driver)

# Runs a suite that was written for real devices on the fake driver. Each test stops at its first kernel.
function(add_suite_on_fake_driver name program devices)
  add_test(NAME cuda.fake.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-on-fake-driver $<TARGET_FILE:${program}> ${ARGN})
  heddle_test_environment(cuda.fake.${name} HEDDLE_DEVICES=${devices} LD_LIBRARY_PATH=${fake_driver_folder})
  set_tests_properties(cuda.fake.${name} PROPERTIES TIMEOUT 900)
endfunction()

add_suite_on_fake_driver(api conformance_api cuda)
add_suite_on_fake_driver(per_thread conformance_per_thread cuda)
add_suite_on_fake_driver(sycl conformance_sycl cuda)
add_suite_on_fake_driver(ur ur_tests cuda)
add_suite_on_fake_driver(ur_beside_cpu ur_tests cuda,cpu)
