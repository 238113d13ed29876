add_executable(fft_test fft_test.cpp)
target_compile_options(fft_test PRIVATE -O0)  # It builds far sooner, and is quick enough.
target_link_libraries(fft_test PRIVATE hipfft rocfft GTest::gtest_main)
add_test(NAME libraries.fft COMMAND fft_test)
heddle_test_environment(libraries.fft)
set_tests_properties(libraries.fft PROPERTIES TIMEOUT 300)
heddle_add_gpu_test(libraries.fft.cuda cuda fft_test)

heddle_add_lit_test(libraries.fft.program ${CMAKE_CURRENT_SOURCE_DIR}/program.test)
