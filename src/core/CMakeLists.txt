add_library(heddle_core OBJECT
  capture.cpp
  device.cpp
  event.cpp
  executable_graph.cpp
  fault.cpp
  fence.cpp
  fork.cpp
  graph.cpp
  graph_dot.cpp
  graph_order.cpp
  handle_table.cpp
  image.cpp
  kernel.cpp
  lane.cpp
  launch.cpp
  memory.cpp
  module.cpp
  observer.cpp
  pool.cpp
  queue.cpp
  shared_file.cpp
  sharing.cpp
  transfer.cpp
  variables.cpp
  virtual_memory.cpp
)
target_link_libraries(heddle_core PUBLIC heddle_support Threads::Threads)
