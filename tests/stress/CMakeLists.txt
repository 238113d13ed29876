# The runtime under heavy load and misuse. No test judges speed, beyond generous timeouts.

string(COMPARE NOTEQUAL "${HEDDLE_SANITIZE}" "" is_sanitized)
file(GLOB sources CONFIGURE_DEPENDS *.hip)
heddle_add_hip_program(stress_tests SOURCES ${sources}
  FLAGS -O0 -I${PROJECT_SOURCE_DIR}/tests/conformance -DSANITIZED=${is_sanitized})
target_link_libraries(stress_tests PRIVATE GTest::gtest_main)

add_test(NAME stress.cpu COMMAND stress_tests --gtest_brief=1)
heddle_test_environment(stress.cpu)
set_tests_properties(stress.cpu PROPERTIES TIMEOUT 900)

# One test takes all of the GPU's memory, so no other test may run beside it.
heddle_add_gpu_test(stress.cuda cuda stress_tests --gtest_brief=1)
set_tests_properties(stress.cuda PROPERTIES RUN_SERIAL ON)

heddle_add_lit_test(stress.cache ${CMAKE_CURRENT_SOURCE_DIR}/cache.test)
