add_library(heddle_cuda OBJECT
  allocator.cpp
  branches.cpp
  context.cpp
  device_info.cpp
  devices.cpp
  driver.cpp
  fence.cpp
  host_calls.cpp
  image.cpp
  kernel.cpp
  operations.cpp
  plan.cpp
  queue.cpp
  virtual_memory.cpp
)
target_link_libraries(heddle_cuda PUBLIC heddle_support Threads::Threads)
