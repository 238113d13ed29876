# Test programs stay out of the prefix's bin/.
unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
unset(CMAKE_LIBRARY_OUTPUT_DIRECTORY)

find_package(GTest REQUIRED)

add_subdirectory(core)
add_subdirectory(jit)
add_subdirectory(compiler)
add_subdirectory(conformance)
add_subdirectory(formats)
add_subdirectory(fuzz)
add_subdirectory(random_kernels)
add_subdirectory(backends/cuda)
add_subdirectory(hip)
add_subdirectory(sycl)
add_subdirectory(driver)
add_subdirectory(examples)
add_subdirectory(ur)
