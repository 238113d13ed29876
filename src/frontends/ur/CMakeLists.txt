add_library(heddle_ur SHARED
  api.cpp
  append_transfer.cpp
  buffer.cpp
  command_buffer.cpp
  contents.cpp
  context.cpp
  device.cpp
  device_info.cpp
  dispatch.cpp
  enqueue.cpp
  enqueue_image.cpp
  enqueue_map.cpp
  enqueue_transfer.cpp
  event.cpp
  image.cpp
  invocation.cpp
  kernel.cpp
  loader.cpp
  object.cpp
  platform.cpp
  pool.cpp
  program.cpp
  queue.cpp
  readable_handle.cpp
  selector.cpp
  transfer.cpp
  unsupported.cpp
  usm.cpp
  virtual_memory.cpp
)
target_include_directories(heddle_ur PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(heddle_ur PRIVATE HEDDLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(heddle_ur PRIVATE heddle heddle_entry_point heddle_support)
set_target_properties(heddle_ur PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
# Handles point into it, so it is never unloaded. Its tables must name its own functions, not those of Intel's loader.
target_link_options(heddle_ur PRIVATE
  LINKER:-z,nodelete LINKER:-Bsymbolic-functions LINKER:--no-undefined
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
)
install(TARGETS heddle_ur LIBRARY DESTINATION lib)
