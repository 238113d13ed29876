# With no chip of their own, the kernels leave the choice to the program that links them.
heddle_compile_hip(kernels rocrand SOURCES kernels.hip
  FLAGS --offload-arch=none -fPIC -fvisibility=hidden -ffp-contract=off -I${PROJECT_SOURCE_DIR}/src)
add_library_engine(heddle_rand device_memory.cpp generator.cpp tables.cpp)
add_hip_library(rocrand SOVERSION 1 EXPORTS rocrand_* SOURCES rocrand.cpp ${kernels} ENGINES heddle_rand
  PACKAGE rocrand VERSION 4.0.0 TARGET roc::rocrand)
add_dependencies(rocrand hipcc heddle-kernelc heddle_devicelib)
add_hip_library(hiprand SOVERSION 1 EXPORTS hiprand* SOURCES hiprand.cpp ENGINES rocrand
  PACKAGE hiprand VERSION 3.0.0 TARGET hip::hiprand NEEDS rocrand)
