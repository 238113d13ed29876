add_executable(fake_compiler fake_compiler.cpp)
target_link_libraries(fake_compiler PRIVATE heddle_support)

foreach(answer 1 2)
  add_library(answer_${answer} MODULE answer.cpp)
  target_compile_definitions(answer_${answer} PRIVATE ANSWER=${answer})
endforeach()

add_executable(jit_tests cache_test.cpp compiler_pool_test.cpp)
target_link_libraries(jit_tests PRIVATE heddle_jit GTest::gtest_main)
add_dependencies(jit_tests fake_compiler answer_1 answer_2)
add_test(NAME jit COMMAND jit_tests)
