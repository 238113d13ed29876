add_library(heddle_core OBJECT
  fork.cpp
  handle_table.cpp
  observer.cpp
  device/device.cpp
  device/fault.cpp
  graph/capture.cpp
  graph/dot.cpp
  graph/executable_graph.cpp
  graph/graph.cpp
  graph/order.cpp
  image/image.cpp
  memory/memory.cpp
  memory/pool.cpp
  memory/shared_file.cpp
  memory/sharing.cpp
  memory/transfer.cpp
  memory/virtual_memory.cpp
  module/kernel.cpp
  module/launch.cpp
  module/module.cpp
  module/variables.cpp
  queue/command_stream.cpp
  queue/event.cpp
  queue/fence.cpp
  queue/queue.cpp
)
target_link_libraries(heddle_core PUBLIC heddle_support Threads::Threads)
