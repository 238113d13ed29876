add_hip_library(hipblas SOVERSION 3 EXPORTS hipblas* SOURCES auxiliary.cpp routines.cpp ENGINES heddle_blas
  PACKAGE hipblas VERSION 3.0.0 TARGET roc::hipblas)
add_library_alias(libhipblas.so.0 libhipblas.so.3) # Programs that Heddle 0.1 built ask for this name.
