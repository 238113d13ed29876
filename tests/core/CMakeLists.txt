add_executable(core_tests
  branches_test.cpp
  capture_test.cpp
  cpu_launch_test.cpp
  graph_test.cpp
  main.cpp
  memory_test.cpp
  module_test.cpp
  pool_test.cpp
  partition_test.cpp
  queue_test.cpp
  settings_test.cpp
  task_test.cpp
  transfer_test.cpp
)
target_link_libraries(core_tests PRIVATE heddle heddle_support GTest::gtest)
target_compile_options(core_tests PRIVATE -O0)
add_test(NAME core COMMAND core_tests)
set_tests_properties(core PROPERTIES TIMEOUT 600)
