# Each library that links it has a copy, and must leave a frame on the stack for each of its calls.
add_library(heddle_entry_point STATIC entry_point.cpp)
target_compile_options(heddle_entry_point INTERFACE -fno-omit-frame-pointer -momit-leaf-frame-pointer
  -fno-optimize-sibling-calls)
