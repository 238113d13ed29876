add_executable(cuda_tests branches_test.cpp operations_test.cpp)
target_link_libraries(cuda_tests PRIVATE heddle GTest::gtest_main)
add_test(NAME cuda COMMAND cuda_tests)

add_executable(if_gpu if_gpu.cpp)
target_compile_definitions(if_gpu PRIVATE SKIPPED=${HEDDLE_NO_GPU_STATUS})

add_subdirectory(fake_driver)

# Tests that set up the fake driver and ask it what happened.
file(GLOB sources CONFIGURE_DEPENDS on_fake_driver/*.hip)
heddle_add_hip_program(fake_driver_tests SOURCES ${sources}
  FLAGS -O0 -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/tests/conformance)
target_sources(fake_driver_tests PRIVATE on_fake_driver/process.cpp)
target_link_libraries(fake_driver_tests PRIVATE fake_driver GTest::gtest_main)
add_test(NAME cuda.fake.hip COMMAND fake_driver_tests --gtest_brief=1)
heddle_test_environment(cuda.fake.hip HEDDLE_DEVICES=cuda LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR}/fake_driver)
set_tests_properties(cuda.fake.hip PROPERTIES TIMEOUT 900)

# Runs as much of a suite for real devices as needs no kernel's results.
function(add_suite_on_fake_driver name program devices)
  add_test(NAME cuda.fake.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-on-fake-driver $<TARGET_FILE:${program}> ${ARGN})
  heddle_test_environment(cuda.fake.${name} HEDDLE_DEVICES=${devices}
    LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR}/fake_driver)
  set_tests_properties(cuda.fake.${name} PROPERTIES TIMEOUT 900)
endfunction()

add_suite_on_fake_driver(api conformance_api cuda)
add_suite_on_fake_driver(per_thread conformance_per_thread cuda)
add_suite_on_fake_driver(sycl conformance_sycl cuda)
add_suite_on_fake_driver(ur ur_tests cuda)
add_suite_on_fake_driver(ur_beside_cpu ur_tests cuda,cpu)
