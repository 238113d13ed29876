add_executable(rand_host_test host_test.cpp)
target_compile_options(rand_host_test PRIVATE -O0)  # It builds far sooner, and is quick enough.
heddle_add_hip_program(rand_device_test SOURCES device_test.hip FLAGS -O0)

# With two devices, a test also compares their values.
foreach(side host device)
  target_link_libraries(rand_${side}_test PRIVATE hiprand rocrand GTest::gtest_main)
  add_test(NAME libraries.rand.${side} COMMAND rand_${side}_test)
  heddle_test_environment(libraries.rand.${side} HEDDLE_DEVICES=cpu:2)
  set_tests_properties(libraries.rand.${side} PROPERTIES TIMEOUT 300)
  heddle_add_gpu_test(libraries.rand.${side}.cuda cuda,cpu rand_${side}_test)
endforeach()

heddle_add_lit_test(libraries.rand.program ${CMAKE_CURRENT_SOURCE_DIR}/program.test)
