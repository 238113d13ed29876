add_subdirectory(cpu)
add_subdirectory(cuda)

# libheddle: the core, the kernel cache and every back end.
add_library(heddle SHARED discover.cpp)
target_link_libraries(heddle PRIVATE heddle_core heddle_cpu heddle_cuda heddle_jit heddle_support)
target_include_directories(heddle INTERFACE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(heddle PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
# Its threads and signal handlers last as long as the process, so it is never unloaded.
target_link_options(heddle PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions LINKER:--no-undefined
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
install(TARGETS heddle LIBRARY DESTINATION lib)
