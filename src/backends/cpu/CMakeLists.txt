find_library(HEDDLE_BOOST_CONTEXT libboost_context.a REQUIRED)

add_library(heddle_cpu OBJECT
  allocator.cpp
  command_runner.cpp
  device.cpp
  executor.cpp
  fibers.cpp
  handlers.cpp
  heap.cpp
  idle_trim.cpp
  job.cpp
  kernel.cpp
  launch.cpp
  matrix.cpp
  page_heap.cpp
  pages.cpp
  plan.cpp
  print.cpp
  queue.cpp
  services.cpp
  sharing.cpp
  signals.cpp
  slabs.cpp
  texture.cpp
  transfer.cpp
  turns.cpp
  virtual_memory.cpp
  workers.cpp
  write_hold.cpp
  x86.cpp
)
target_link_libraries(heddle_cpu PUBLIC heddle_support Threads::Threads ${HEDDLE_BOOST_CONTEXT})
set_source_files_properties(matrix.cpp texture.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/include)
