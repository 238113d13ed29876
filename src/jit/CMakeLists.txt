add_library(heddle_jit OBJECT
  background_compiler.cpp
  cache.cpp
  cache_entry.cpp
  cache_key.cpp
  compile.cpp
  compiler_pool.cpp
  hidden_process.cpp
  shared_object.cpp
)
target_link_libraries(heddle_jit PUBLIC heddle_support Threads::Threads)
