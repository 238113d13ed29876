add_library(heddle_support STATIC
  affinity.cpp
  chips.cpp
  container.cpp
  container_v1.cpp
  demangle.cpp
  descriptor.cpp
  files.cpp
  format.cpp
  hash.cpp
  neutral_thread.cpp
  prefix.cpp
  resources.cpp
  settings.cpp
  process.cpp
  thread.cpp
)
target_include_directories(heddle_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(heddle_support PUBLIC ${CMAKE_DL_LIBS})

# This library is separate because it links LLVM's demangler, which is small and needs no other part of LLVM.
add_library(heddle_kernel_name STATIC kernel_name.cpp)
target_include_directories(heddle_kernel_name SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(heddle_kernel_name PUBLIC heddle_support PRIVATE LLVMDemangle)

# It configures fmt before including it.
set_source_files_properties(format.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
