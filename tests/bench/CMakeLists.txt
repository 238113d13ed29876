heddle_add_lit_test(bench.harness ${CMAKE_CURRENT_SOURCE_DIR}/harness.test)
