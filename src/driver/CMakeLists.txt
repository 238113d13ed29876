configure_file(configuration.h.in generated/driver/configuration.h)

add_library(heddle_driver STATIC
  chip.cpp
  compile.cpp
  dependencies.cpp
  diagnostics.cpp
  driver.cpp
  environment.cpp
  flags.cpp
  invocation.cpp
  link.cpp
  linkage.cpp
  output.cpp
  passes.cpp
  pipe.cpp
  response_file.cpp
  sycl.cpp
  system.cpp
  toolchain.cpp
  workspace.cpp
)
target_include_directories(heddle_driver PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(heddle_driver SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/include ${LLVM_INCLUDE_DIRS})
# All that comes from LLVM is the hash function with which clang names a file's registration handle.
target_link_libraries(heddle_driver PUBLIC heddle_support PRIVATE LLVMSupport)

add_executable(heddle++ heddlexx_main.cpp)
add_executable(hipcc hipcc_main.cpp rtc/options.cpp rtc/result_cache.cpp rtc/serve.cpp
  ../jit/cache.cpp ../jit/cache_entry.cpp ../jit/cache_key.cpp)
add_executable(hipconfig hipconfig_main.cpp)
add_executable(rocm_agent_enumerator enumerator_main.cpp)
foreach(program heddle++ hipcc hipconfig rocm_agent_enumerator)
  target_link_libraries(${program} PRIVATE heddle_driver)
  install(TARGETS ${program})
endforeach()
add_dependencies(hipconfig rocm_agent_enumerator)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
foreach(name amdgpu-arch offload-arch)
  file(CREATE_LINK rocm_agent_enumerator ${PROJECT_BINARY_DIR}/bin/${name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/bin/${name} TYPE BIN)
endforeach()

# Its symbols come from the clang that loads it.
add_library(heddle_clang_plugin MODULE plugin/plugin.cpp)
target_include_directories(heddle_clang_plugin SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
set_target_properties(heddle_clang_plugin PROPERTIES
  PREFIX "" OUTPUT_NAME clang_plugin LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/heddle)
add_dependencies(heddle++ heddle_clang_plugin)
add_dependencies(hipcc heddle_clang_plugin)
install(TARGETS heddle_clang_plugin LIBRARY DESTINATION lib/heddle)

add_library(old_openmp STATIC old_openmp.cpp)
set_target_properties(old_openmp PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/heddle)
add_dependencies(heddle_driver old_openmp)
install(TARGETS old_openmp ARCHIVE DESTINATION lib/heddle)
