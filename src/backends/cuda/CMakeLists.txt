add_library(heddle_cuda OBJECT
  activity.cpp
  allocator.cpp
  context.cpp
  device_info.cpp
  devices.cpp
  driver.cpp
  driver_graph.cpp
  executable.cpp
  fence.cpp
  image.cpp
  kernel.cpp
  loader.cpp
  operations.cpp
  poller.cpp
  printer.cpp
  queue.cpp
  stream.cpp
  virtual_memory.cpp
  word_reader.cpp
)
target_link_libraries(heddle_cuda PUBLIC heddle_support Threads::Threads)
