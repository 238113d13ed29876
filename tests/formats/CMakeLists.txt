add_executable(format_tests container_test.cpp)
target_link_libraries(format_tests PRIVATE heddle heddle_support GTest::gtest_main)
add_test(NAME formats COMMAND format_tests WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
heddle_test_environment(formats)
