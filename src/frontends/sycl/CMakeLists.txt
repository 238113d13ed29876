add_library(heddle_sycl SHARED
  accessor.cpp
  buffer.cpp
  command_group.cpp
  compat/buffers.cpp
  compat/device.cpp
  compat/device_list.cpp
  compat/kernel_library.cpp
  compat/memory.cpp
  compat/occupancy.cpp
  compat/transfers.cpp
  context.cpp
  device.cpp
  device_info.cpp
  errors.cpp
  event.cpp
  extension_info.cpp
  graph.cpp
  graph_plan.cpp
  host_primitives.cpp
  image.cpp
  kernel_bundle.cpp
  kernel_object.cpp
  launch.cpp
  memory.cpp
  queue.cpp
  queue_shortcuts.cpp
  recording.cpp
  registry.cpp
  requirements.cpp
  scratch.cpp
  stream.cpp
  transfer.cpp
  values.cpp
)
target_include_directories(heddle_sycl SYSTEM PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(heddle_sycl PRIVATE HEDDLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(heddle_sycl PRIVATE heddle heddle_support)
set_target_properties(heddle_sycl PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
# Its threads last as long as the process, so it is never unloaded.
target_link_options(heddle_sycl PRIVATE
  LINKER:-z,nodelete LINKER:-Bsymbolic-functions LINKER:--no-undefined
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
)
install(TARGETS heddle_sycl LIBRARY DESTINATION lib)

# It must not see the primitives' declarations.
set_source_files_properties(host_primitives.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
