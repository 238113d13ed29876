add_hip_library(hipfft SOVERSION 0 EXPORTS hipfft* SOURCES execution.cpp handle.cpp plans.cpp ENGINES heddle_fft
  PACKAGE hipfft VERSION 1.0.20 TARGET hip::hipfft)
add_dependencies(hipfft heddle_fft_kernels)
