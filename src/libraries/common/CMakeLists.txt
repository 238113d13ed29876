# It is a shared library, so that a process has one table of handles and one copy of OpenBLAS.
add_library(heddle_libraries SHARED
  api.cpp
  context.cpp
  copies.cpp
  elements.cpp
  nvidia.cpp
  objects.cpp
  openblas.cpp
  parallel.cpp
  private_library.cpp
  routine.cpp
  shape.cpp
)
target_link_libraries(heddle_libraries PRIVATE heddle heddle_hip heddle_support)
set_target_properties(heddle_libraries PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} DEFINE_SYMBOL "")
heddle_precompile(heddle_libraries algorithm cmath cstring numeric libraries/common/library.h)
finish_shared_library(heddle_libraries _ZN6heddle9libraries* _ZNK6heddle9libraries* _ZT?N6heddle9libraries*)
