heddle_add_lit_test(layers ${CMAKE_CURRENT_SOURCE_DIR})
