# Seeded random kernels, whose results must be those of an interpreter that shares no code with the kernel compiler.
set(HEDDLE_RANDOM_SEED 1 CACHE STRING "Seed of the first random kernel")
set(HEDDLE_RANDOM_KERNELS 80 CACHE STRING "Number of random kernels")

add_library(kernel_oracle STATIC
  generator/arithmetic.cpp generator/arrays.cpp generator/build.cpp generator/interpret.cpp generator/print.cpp
  generator/races.cpp)
target_include_directories(kernel_oracle PUBLIC .)

add_executable(kernel_oracle_tests oracle_test.cpp)
target_link_libraries(kernel_oracle_tests PRIVATE kernel_oracle GTest::gtest_main)
add_test(NAME random_kernels.oracle COMMAND kernel_oracle_tests)

add_executable(generate_kernels
  generator/exchanges.cpp generator/expressions.cpp generator/generator.cpp generator/main.cpp generator/statements.cpp
  generator/waits.cpp generator/wrapping.cpp)
target_link_libraries(generate_kernels PRIVATE kernel_oracle)

set(source ${CMAKE_CURRENT_BINARY_DIR}/kernels.hip)
add_custom_command(OUTPUT ${source}
  COMMAND generate_kernels ${HEDDLE_RANDOM_SEED} ${HEDDLE_RANDOM_KERNELS} ${source}
  DEPENDS generate_kernels VERBATIM)
heddle_add_hip_program(random_kernels SOURCES ${source} FLAGS -O0 -w --offload-arch=none -I${CMAKE_CURRENT_SOURCE_DIR})

function(add_random_test mode isa warp_size)
  set(test random_kernels.${mode}.${isa}.warp${warp_size})
  add_test(NAME ${test} COMMAND random_kernels)
  heddle_test_environment(${test}
    HEDDLE_CPU_MODE=${mode} HEDDLE_CPU_ISA=${isa} HEDDLE_WARP_SIZE=${warp_size} HEDDLE_LOG=kernels)
  set_tests_properties(${test} PROPERTIES TIMEOUT 900 SKIP_REGULAR_EXPRESSION "HEDDLE_CPU_ISA")
  if(mode STREQUAL vector)
    # Only kernels that wait, which have another name, may stay scalar.
    set_tests_properties(${test} PROPERTIES FAIL_REGULAR_EXPRESSION "heddle: kernel_[^:]*: scalar mode")
  endif()
endfunction()

add_random_test(vector native 32)
add_random_test(vector native 64)
add_random_test(vector avx2 32)
add_random_test(vector sse2 32)
add_random_test(scalar native 32)
add_random_test(scalar native 64)

heddle_add_gpu_test(random_kernels.cuda cuda random_kernels)
heddle_add_gpu_test(random_kernels.cuda_warp64 cuda random_kernels)
heddle_test_environment(random_kernels.cuda_warp64 HEDDLE_DEVICES=cuda HEDDLE_CHIP=gfx90a)
