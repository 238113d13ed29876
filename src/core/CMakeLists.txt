add_library(heddle_core OBJECT
  fault.cpp
  handle_table.cpp
)
target_link_libraries(heddle_core PUBLIC heddle_support Threads::Threads)
