add_executable(driver_tests invocation_test.cpp text_test.cpp)
target_link_libraries(driver_tests PRIVATE heddle_driver GTest::gtest_main)
add_test(NAME driver.units COMMAND driver_tests --gtest_brief=1)

# Each .test file drives the installed programs as a user would, and is one of CTest's tests.
file(GLOB scenarios CONFIGURE_DEPENDS *.test)
foreach(scenario IN LISTS scenarios)
  cmake_path(GET scenario STEM name)
  heddle_add_lit_test(driver.${name} ${scenario})
endforeach()
