add_hip_library(rocfft SOVERSION 0 EXPORTS rocfft_* SOURCES rocfft.cpp ENGINES heddle_fft
  PACKAGE rocfft VERSION 1.0.34 TARGET roc::rocfft)
add_dependencies(rocfft heddle_fft_kernels)
