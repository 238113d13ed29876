# The library that `heddle check` loads into a program. It is a back end of its own, derived from the CPU's.
add_library(heddle_check MODULE
  barriers.cpp
  block.cpp
  host_guard.cpp
  launches.cpp
  log.cpp
  memory.cpp
  observer.cpp
  probe.cpp
  queue.cpp
  scheduler.cpp
  sweep.cpp
  timeline.cpp
  transfers.cpp
  words.cpp
)
target_compile_options(heddle_check PRIVATE -fno-semantic-interposition)
target_include_directories(heddle_check SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(heddle_check PRIVATE heddle heddle_support)
set_target_properties(heddle_check PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/heddle
  INSTALL_RPATH "$ORIGIN/.."
)
target_link_options(heddle_check PRIVATE LINKER:-Bsymbolic-functions LINKER:--no-undefined)
install(TARGETS heddle_check LIBRARY DESTINATION lib/heddle)
