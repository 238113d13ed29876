add_library_engine(heddle_sparse
  conversions.cpp front.cpp inspection.cpp job.cpp operands.cpp products.cpp solvers.cpp sums.cpp vectors.cpp
  cpu/banded.cpp cpu/conversions.cpp cpu/elements.cpp cpu/factorizations.cpp cpu/inspection.cpp cpu/products.cpp
  cpu/rows.cpp cpu/sums.cpp cpu/triangular.cpp cpu/vectors.cpp
  gpu/conversions.cpp gpu/cusparse.cpp gpu/factorizations.cpp gpu/products.cpp gpu/triangular.cpp)

set(front dense_descriptors.cpp front.cpp generic.cpp generic_sparse.cpp handles.cpp matrix_settings.cpp solvers.cpp
  sparse_descriptors.cpp structure.cpp typed.cpp)
list(TRANSFORM front PREPEND hipsparse/ OUTPUT_VARIABLE hip_front)
list(TRANSFORM front PREPEND rocsparse/ OUTPUT_VARIABLE roc_front)

add_hip_library(hipsparse SOVERSION 4 EXPORTS hipsparse* SOURCES ${hip_front} ENGINES heddle_sparse
  PACKAGE hipsparse VERSION 4.0.1 TARGET roc::hipsparse)
add_hip_library(rocsparse SOVERSION 1 EXPORTS rocsparse_* SOURCES ${roc_front} rocsparse/configured.cpp
  ENGINES heddle_sparse PACKAGE rocsparse VERSION 4.0.2 TARGET roc::rocsparse)
