# find_package(rocblas), for projects that name it only because ROCm's hipBLAS stands on it.
# Heddle has none of rocBLAS's own functions, so the target is empty.
if(NOT TARGET roc::rocblas)
  add_library(roc::rocblas INTERFACE IMPORTED)
endif()
