# Benchmarks stay out of the prefix's bin/.
unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)

find_package(benchmark REQUIRED)

add_executable(ur_bench ur_bench.cpp)
target_link_libraries(ur_bench PRIVATE heddle_ur benchmark::benchmark)

heddle_add_hip_program(sycl_bench SYCL SOURCES sycl_bench.cpp sycl_twins.hip FLAGS -O2)
target_link_libraries(sycl_bench PRIVATE heddle_hip benchmark::benchmark)

add_executable(hipblas_bench hipblas_bench.cpp)
target_link_libraries(hipblas_bench PRIVATE hipblas benchmark::benchmark ${CMAKE_DL_LIBS})

heddle_add_hip_program(trace_bench SOURCES trace_bench.hip FLAGS -O2)

heddle_add_hip_program(overlap_bench SYCL SOURCES overlap_bench.cpp overlap_graph.hip FLAGS -O2)
target_link_libraries(overlap_bench PRIVATE heddle_hip benchmark::benchmark)
