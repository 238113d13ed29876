add_library(heddle_support STATIC
  affinity.cpp
  container.cpp
  container_v1.cpp
  demangle.cpp
  descriptor.cpp
  files.cpp
  format.cpp
  hash.cpp
  neutral_thread.cpp
  prefix.cpp
  resources.cpp
  settings.cpp
  process.cpp
  thread.cpp
)
target_include_directories(heddle_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(heddle_support PUBLIC ${CMAKE_DL_LIBS})
