add_hip_library(rocsolver SOVERSION 0 EXPORTS rocsolver_* SOURCES call.cpp routines.cpp ENGINES heddle_solver
  PACKAGE rocsolver VERSION 3.30.0 TARGET roc::rocsolver NEEDS rocblas)
target_link_libraries(rocsolver PUBLIC rocblas)
