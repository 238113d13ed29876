function(test_example name expected_output)
  heddle_add_hip_program(example_${name} SOURCES ${PROJECT_SOURCE_DIR}/examples/${name}.hip)
  add_test(NAME example.${name} COMMAND example_${name})
  heddle_test_environment(example.${name})
  set_tests_properties(example.${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "${expected_output}" FAIL_REGULAR_EXPRESSION "\\.hip:[0-9]+: " TIMEOUT 120)
endfunction()

test_example(count_primes "There are 78498 primes below 1000000")
test_example(heat_graph "has settled at 50.00 degrees")
test_example(mandelbrot "Wrote mandelbrot.bmp: 1200 by 800 pixels, 29% of them inside the set")
test_example(saxpy "1000000 of 1000000 results are right")
