add_executable(blas_test forms_test.cpp matmul_test.cpp routines_test.cpp)
target_compile_options(blas_test PRIVATE -O0)  # It builds far sooner, and is quick enough.
target_link_libraries(blas_test PRIVATE hipblas hipblaslt rocblas GTest::gtest_main)
heddle_precompile(blas_test gtest/gtest.h complex hip/hip_runtime.h)
add_test(NAME libraries.blas COMMAND blas_test)
heddle_test_environment(libraries.blas)
set_tests_properties(libraries.blas PROPERTIES TIMEOUT 300)
heddle_add_gpu_test(libraries.blas.cuda cuda blas_test)

heddle_add_lit_test(libraries.blas.program ${CMAKE_CURRENT_SOURCE_DIR}/program.test)
