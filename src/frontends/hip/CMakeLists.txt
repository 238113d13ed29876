# The headers mark each function that needs a twin for the per-thread default stream.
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
  array.cpp
  batch_copy.cpp
  capture.cpp
  context.cpp
  copy.cpp
  copy_request.cpp
  device.cpp
  device_properties.cpp
  error.cpp
  event.cpp
  external.cpp
  fill.cpp
  function.cpp
  graph.cpp
  graph_dot.cpp
  graph_exec.cpp
  graph_memory.cpp
  graph_node.cpp
  graph_transfer_node.cpp
  ipc.cpp
  launch.cpp
  launch_module.cpp
  launch_team.cpp
  link.cpp
  managed.cpp
  memory.cpp
  mipmap.cpp
  module.cpp
  per_thread.cpp
  pointer.cpp
  pool.cpp
  registration.cpp
  rtc.cpp
  rtc_compile.cpp
  shareable_pages.cpp
  stream.cpp
  stream_memory.cpp
  texture.cpp
  texture_reference.cpp
  user_object.cpp
  virtual_memory.cpp
)
target_include_directories(heddle_hip PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(heddle_hip PRIVATE heddle heddle_entry_point heddle_support ${CMAKE_DL_LIBS})
set_target_properties(heddle_hip PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
)
# Threads run its code when they end, so it is never unloaded.
target_link_options(heddle_hip PRIVATE
  LINKER:-z,nodelete LINKER:-Bsymbolic-functions LINKER:--no-undefined
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
)
install(TARGETS heddle_hip LIBRARY DESTINATION lib)

# Programs link hipRTC by this name.
file(CONFIGURE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libhiprtc.so CONTENT "INPUT(libheddle_hip.so)\n")
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libhiprtc.so DESTINATION lib)

# It must not see the API's C++ overloads.
set_source_files_properties(per_thread.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
