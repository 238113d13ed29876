heddle_add_lit_test(check.hip ${CMAKE_CURRENT_SOURCE_DIR}/hip.test)
heddle_add_lit_test(check.sycl ${CMAKE_CURRENT_SOURCE_DIR}/sycl.test)
heddle_add_lit_test(check.ur ${CMAKE_CURRENT_SOURCE_DIR}/ur.test)
heddle_add_lit_test(check.library ${CMAKE_CURRENT_SOURCE_DIR}/library.test)
