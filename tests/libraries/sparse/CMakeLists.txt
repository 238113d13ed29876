add_executable(sparse_test arguments_test.cpp conversions_test.cpp products_test.cpp solvers_test.cpp sums_test.cpp
  support.cpp)
target_compile_options(sparse_test PRIVATE -O0)  # It builds far sooner, and is quick enough.
target_precompile_headers(sparse_test PRIVATE support.h)
target_link_libraries(sparse_test PRIVATE hipsparse rocsparse GTest::gtest_main)
add_test(NAME libraries.sparse COMMAND sparse_test)
heddle_test_environment(libraries.sparse)
set_tests_properties(libraries.sparse PROPERTIES TIMEOUT 300)
heddle_add_gpu_test(libraries.sparse.cuda cuda sparse_test)

heddle_add_lit_test(libraries.sparse.program ${CMAKE_CURRENT_SOURCE_DIR}/program.test)
