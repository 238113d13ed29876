include_directories(${CMAKE_CURRENT_SOURCE_DIR})

add_subdirectory(support)
add_subdirectory(devicelib)
add_subdirectory(jit)
add_subdirectory(core)
add_subdirectory(backends)
add_subdirectory(driver)
add_subdirectory(compiler)
