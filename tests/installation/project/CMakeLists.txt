# Stands for a user's project in the sample workflow. .ci/installation adds examples/saxpy.hip to it.
cmake_minimum_required(VERSION 3.21)
project(sample CXX HIP)
enable_testing()

add_executable(saxpy saxpy.hip)
add_test(NAME saxpy COMMAND saxpy)
set_tests_properties(saxpy PROPERTIES ENVIRONMENT HEDDLE_LOG=kernels)
