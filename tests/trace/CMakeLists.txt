heddle_add_lit_test(trace.command ${CMAKE_CURRENT_SOURCE_DIR}/trace.test)
heddle_add_lit_test(trace.hip_names ${CMAKE_CURRENT_SOURCE_DIR}/hip_names.test)
heddle_add_lit_test(trace.sycl_names ${CMAKE_CURRENT_SOURCE_DIR}/sycl_names.test)

add_executable(kernel_name_tests kernel_name_test.cpp)
target_link_libraries(kernel_name_tests PRIVATE heddle_kernel_name GTest::gtest_main)
target_compile_options(kernel_name_tests PRIVATE -O0)
add_test(NAME trace.kernel_names COMMAND kernel_name_tests)
set_tests_properties(trace.kernel_names PROPERTIES TIMEOUT 60)
