# Seeded random kernels, on which the vectoriser must agree with scalar mode.
set(HEDDLE_RANDOM_SEED 1 CACHE STRING "Seed of the random kernels")
set(HEDDLE_RANDOM_KERNELS 48 CACHE STRING "Number of random kernels")

add_executable(generate_kernels generate.cpp)
target_link_libraries(generate_kernels PRIVATE heddle_support)

set(source ${CMAKE_CURRENT_BINARY_DIR}/kernels.hip)
add_custom_command(OUTPUT ${source}
  COMMAND generate_kernels ${HEDDLE_RANDOM_SEED} ${HEDDLE_RANDOM_KERNELS} ${source}
  DEPENDS generate_kernels VERBATIM)
heddle_add_hip_program(random_kernels SOURCES ${source} FLAGS -O0 -w -I${CMAKE_CURRENT_SOURCE_DIR})

function(add_agreement_test isa warp_size)
  set(test random_kernels.${isa}.warp${warp_size})
  add_test(NAME ${test} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/agree $<TARGET_FILE:random_kernels>)
  heddle_test_environment(${test} HEDDLE_CPU_ISA=${isa} HEDDLE_WARP_SIZE=${warp_size})
  set_tests_properties(${test} PROPERTIES TIMEOUT 900 SKIP_REGULAR_EXPRESSION "HEDDLE_CPU_ISA")
endfunction()

add_agreement_test(native 32)
add_agreement_test(native 64)
add_agreement_test(avx2 32)
add_agreement_test(sse2 32)
