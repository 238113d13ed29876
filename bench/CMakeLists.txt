# Benchmarks stay out of the prefix's bin/.
unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)

find_package(benchmark REQUIRED)

add_executable(ur_bench ur_bench.cpp)
target_link_libraries(ur_bench PRIVATE heddle_ur benchmark::benchmark)
