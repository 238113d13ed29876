add_hip_library(hipblas SOVERSION 3 EXPORTS hipblas*
  SOURCES call.cpp cublas.cpp cublas_library.cpp handle.cpp openblas.cpp ranges.cpp routines.cpp runners.cpp
  PACKAGE hipblas VERSION 3.0.0 TARGET roc::hipblas)
add_library_alias(libhipblas.so.0 libhipblas.so.3) # Programs that Heddle 0.1 built ask for this name.
