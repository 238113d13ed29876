add_hip_library(rocblas SOVERSION 5 EXPORTS rocblas_* SOURCES auxiliary.cpp routines.cpp ENGINES heddle_blas
  PACKAGE rocblas VERSION 5.0.0 TARGET roc::rocblas)
