# One fuzzer for each parser. Only the preset `fuzz` guides them by coverage; CTest just replays their seeds.
foreach(name arguments assembly cache_entry container settings)
  add_executable(fuzz_${name} ${name}.cpp)
  target_compile_options(fuzz_${name} PRIVATE -O0)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE heddle_support)
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} ${seeds})
endforeach()
target_link_libraries(fuzz_arguments PRIVATE heddle_driver)
target_link_libraries(fuzz_cache_entry PRIVATE heddle_jit)

# The sanitizer presets leave the kernel compiler alone, so this fuzzer compiles its own copy of the code under test.
if(HEDDLE_SANITIZE MATCHES fuzzer)
  file(GLOB_RECURSE lowering CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/compiler/input/assembly/*.cpp)
  target_sources(fuzz_assembly PRIVATE ${lowering})
endif()
target_link_libraries(fuzz_assembly PRIVATE heddle_compiler)
# It looks for the device library in ../lib, as an installed program does.
add_dependencies(fuzz_assembly heddle_devicelib)
file(CREATE_LINK ../lib ${PROJECT_BINARY_DIR}/tests/lib SYMBOLIC)
