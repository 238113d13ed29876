add_hip_library(hipblaslt SOVERSION 1 EXPORTS hipblasLt* SOURCES descriptors.cpp routines.cpp ENGINES heddle_blas
  PACKAGE hipblaslt VERSION 1.0.0 TARGET roc::hipblaslt)
