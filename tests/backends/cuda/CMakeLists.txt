add_executable(cuda_tests branches_test.cpp operations_test.cpp)
target_link_libraries(cuda_tests PRIVATE heddle GTest::gtest_main)
add_test(NAME cuda COMMAND cuda_tests)
