add_executable(solver_test hipsolver_test.cpp rocsolver_test.cpp)
target_compile_options(solver_test PRIVATE -O0)  # It builds far sooner, and is quick enough.
target_link_libraries(solver_test PRIVATE hipsolver rocsolver GTest::gtest_main)
add_test(NAME libraries.solver COMMAND solver_test)
heddle_test_environment(libraries.solver)
set_tests_properties(libraries.solver PROPERTIES TIMEOUT 300)
heddle_add_gpu_test(libraries.solver.cuda cuda solver_test)

heddle_add_lit_test(libraries.solver.program ${CMAKE_CURRENT_SOURCE_DIR}/program.test)
