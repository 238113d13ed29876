# Tests that set up the fake driver and ask it what happened.

add_library(fake_driver_process STATIC process.cpp)
target_link_libraries(fake_driver_process PUBLIC fake_driver GTest::gtest_main)

foreach(version 1204 1208 1300)
  add_library(fake_cublas_${version} SHARED fake_cublas.cpp)
  target_compile_definitions(fake_cublas_${version} PRIVATE VERSION=${version})
  target_link_libraries(fake_cublas_${version} PRIVATE fake_driver)
  math(EXPR major "${version} / 100")
  set_target_properties(fake_cublas_${version} PROPERTIES
    OUTPUT_NAME cublas SOVERSION ${major} LIBRARY_OUTPUT_DIRECTORY cublas_${version})
endforeach()
set(cublas ${CMAKE_CURRENT_BINARY_DIR}/cublas_)

set(flags -O0 -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/tests/conformance)
file(GLOB sources CONFIGURE_DEPENDS *.hip)
heddle_add_hip_program(fake_driver_tests SOURCES ${sources} FLAGS ${flags})
target_sources(fake_driver_tests PRIVATE cublas.cpp rules.cpp unified_runtime.cpp)
target_compile_definitions(fake_driver_tests PRIVATE FAKE_CUBLAS_FOLDER="${cublas}")
target_compile_options(fake_driver_tests PRIVATE -O0)
target_link_libraries(fake_driver_tests PRIVATE fake_driver_process heddle_blas heddle_support heddle_ur hipblas)
add_dependencies(fake_driver_tests fake_cublas_1204 fake_cublas_1208 fake_cublas_1300)

heddle_add_hip_program(fake_driver_sycl_tests SYCL SOURCES sycl.cpp FLAGS ${flags})
target_link_libraries(fake_driver_sycl_tests PRIVATE fake_driver_process)

foreach(program tests sycl_tests)
  add_test(NAME cuda.fake.${program} COMMAND fake_driver_${program} --gtest_brief=1)
  heddle_test_environment(cuda.fake.${program} HEDDLE_DEVICES=cuda
    LD_LIBRARY_PATH=${fake_driver_folder}:${cublas}1208:${cublas}1300)
  set_tests_properties(cuda.fake.${program} PROPERTIES TIMEOUT 900)
endforeach()
