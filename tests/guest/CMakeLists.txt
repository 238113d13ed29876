# The runtime is a guest in the user's process, and must leave its signals, children, descriptors and threads alone.
# Each test here changes such process-wide state, so each runs in a new process.

heddle_add_hip_program(guest_tests SOURCES children.hip descriptors.hip signals.hip threads.hip FLAGS -O0)
target_sources(guest_tests PRIVATE main.cpp openblas.cpp)
target_link_libraries(guest_tests PRIVATE hipblas GTest::gtest ${CMAKE_DL_LIBS})
add_test(NAME guest.process COMMAND guest_tests --gtest_brief=1)
heddle_test_environment(guest.process HEDDLE_FAULTS= HEDDLE_THREADS=)
set_tests_properties(guest.process PROPERTIES TIMEOUT 600)

heddle_add_lit_test(guest.binding ${CMAKE_CURRENT_SOURCE_DIR}/binding.test)
heddle_add_lit_test(guest.warm ${CMAKE_CURRENT_SOURCE_DIR}/warm.test)
