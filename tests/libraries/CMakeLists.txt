add_executable(hipblas_test hipblas.cpp)
target_compile_options(hipblas_test PRIVATE -O0)  # It builds far sooner, and is quick enough.
target_link_libraries(hipblas_test PRIVATE hipblas)
add_test(NAME libraries.hipblas COMMAND hipblas_test)
heddle_test_environment(libraries.hipblas)
set_tests_properties(libraries.hipblas PROPERTIES TIMEOUT 300)
heddle_add_gpu_test(libraries.hipblas.cuda cuda hipblas_test)

heddle_add_lit_test(libraries.packages ${CMAKE_CURRENT_SOURCE_DIR}/packages.test)

add_subdirectory(blas)
add_subdirectory(fft)
add_subdirectory(solver)
add_subdirectory(sparse)
add_subdirectory(rand)
