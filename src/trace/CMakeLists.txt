# Each library that writes to the log has a copy of its own.
add_library(heddle_trace_log STATIC log.cpp)
set_target_properties(heddle_trace_log PROPERTIES CXX_VISIBILITY_PRESET hidden)

# The observer, in the traced program.
add_library(trace MODULE fence_timer.cpp traced_queue.cpp tracer.cpp work.cpp)
target_link_libraries(trace PRIVATE heddle heddle_trace_log heddle_support)
target_link_options(trace PRIVATE LINKER:--no-undefined)
set_target_properties(trace PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/heddle
  INSTALL_RPATH "$ORIGIN/.."
)
install(TARGETS trace LIBRARY DESTINATION lib/heddle)

# What `heddle trace` makes of the log.
add_library(heddle_trace_report STATIC summary.cpp timeline.cpp trace_events.cpp)
target_link_libraries(heddle_trace_report PUBLIC heddle_kernel_name heddle_support)
