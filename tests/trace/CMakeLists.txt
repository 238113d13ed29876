heddle_add_lit_test(trace.command ${CMAKE_CURRENT_SOURCE_DIR}/trace.test)
