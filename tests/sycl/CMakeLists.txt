# One suite for every back end, like the conformance tests. -O0 makes the build quicker. It applies only to the host's
# code, and kernels are still optimised.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set_property(SOURCE optimised_host.cpp PROPERTY COMPILE_OPTIONS -O2)
heddle_add_hip_program(conformance_sycl SYCL SOURCES ${sources} FLAGS -O0)
target_link_libraries(conformance_sycl PRIVATE GTest::gtest)

add_conformance_test(sycl vector)
add_conformance_test(sycl scalar HEDDLE_CPU_MODE=scalar)
add_conformance_test(sycl vector_warp64 HEDDLE_WARP_SIZE=64)
heddle_add_gpu_test(conformance.sycl.cuda cuda conformance_sycl --gtest_brief=1)
add_ptx_test(sycl)
