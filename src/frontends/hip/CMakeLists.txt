# The headers mark each function that needs a variant for the per-thread default stream.
file(GLOB api_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/hip/detail/*_api.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${api_headers})
foreach(header IN LISTS api_headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "__HEDDLE_STREAMED\\([A-Za-z0-9_]+\\)" marks "${text}")
  list(APPEND streamed_functions ${marks})
endforeach()
list(JOIN streamed_functions "\n" streamed_functions)
file(CONFIGURE OUTPUT streamed_functions.inc CONTENT "${streamed_functions}\n")

add_library(heddle_hip SHARED
  api.cpp
  error.cpp
  error_text.cpp
  address/access.cpp
  address/allocation.cpp
  address/registration.cpp
  address/shareable_pages.cpp
  address/virtual_memory.cpp
  command/copy_request.cpp
  command/launch_hints.cpp
  device/context.cpp
  device/device.cpp
  device/properties.cpp
  graph/capture.cpp
  graph/dot.cpp
  graph/executable.cpp
  graph/graph.cpp
  graph/memory_nodes.cpp
  graph/nodes.cpp
  graph/transfer_nodes.cpp
  graph/user_object.cpp
  graph/word_operations.cpp
  image/array.cpp
  image/mipmap.cpp
  image/texture.cpp
  launch/launch.cpp
  launch/module_launch.cpp
  launch/multi_device.cpp
  memory/external.cpp
  memory/ipc.cpp
  memory/managed.cpp
  memory/memory.cpp
  memory/pointer.cpp
  memory/pool.cpp
  module/function.cpp
  module/link.cpp
  module/module.cpp
  module/rtc.cpp
  module/rtc_compile.cpp
  module/texture_reference.cpp
  runtime/per_thread.cpp
  runtime/reset.cpp
  runtime/rocm_core.cpp
  stream/event.cpp
  stream/stream.cpp
  transfer/batch_copy.cpp
  transfer/copy.cpp
  transfer/fill.cpp
)
target_include_directories(heddle_hip PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(heddle_hip PRIVATE heddle heddle_entry_point heddle_support ${CMAKE_DL_LIBS})
set_target_properties(heddle_hip PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
)
# Threads run its code when they end, so it is never unloaded.
target_link_options(heddle_hip PRIVATE
  LINKER:-z,nodelete LINKER:-Bsymbolic-functions LINKER:--no-undefined
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
)
install(TARGETS heddle_hip LIBRARY DESTINATION lib)

# It must not see the API's C++ overloads.
set_source_files_properties(runtime/per_thread.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
