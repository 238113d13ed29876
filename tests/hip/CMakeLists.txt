# Tests of HIP that need a program of their own: other compilers, other flags, shared libraries, forks and exits.

function(add_hip_test name)
  add_test(NAME hip.${name} COMMAND hip_${name} ${ARGN})
  heddle_test_environment(hip.${name})
  set_tests_properties(hip.${name} PROPERTIES TIMEOUT 120)
endfunction()

add_executable(hip_plain_c plain_c.c)
target_compile_options(hip_plain_c PRIVATE -std=c11 -pedantic)
target_link_libraries(hip_plain_c PRIVATE heddle_hip)
add_hip_test(plain_c)

add_executable(hip_rocm_names rocm_names.cpp)
target_compile_definitions(hip_rocm_names PRIVATE PREFIX="${PROJECT_BINARY_DIR}")
target_link_libraries(hip_rocm_names PRIVATE heddle_hip GTest::gtest_main ${CMAKE_DL_LIBS})
add_hip_test(rocm_names)

add_test(NAME hip.bad_setting COMMAND hip_plain_c)
heddle_test_environment(hip.bad_setting HEDDLE_DEVICES=abacus)
set_tests_properties(hip.bad_setting PROPERTIES
  PASS_REGULAR_EXPRESSION "^heddle: [^\n]*HEDDLE_DEVICES[^\n]*abacus[^\n]*\n[^\n]*hipErrorNotInitialized\n$")

foreach(version 1 2)
  set(plugin ${CMAKE_CURRENT_BINARY_DIR}/libplugin${version}.so)
  add_custom_command(OUTPUT ${plugin}
    COMMAND ${PROJECT_BINARY_DIR}/bin/hipcc -shared -fPIC -DVERSION=${version}
      ${CMAKE_CURRENT_SOURCE_DIR}/plugin.hip -o ${plugin}
    DEPENDS plugin.hip hipcc heddle-kernelc heddle_devicelib heddle_hip
    VERBATIM)
  list(APPEND plugins ${plugin})
endforeach()
add_executable(hip_plugins plugin_host.cpp ${plugins})
target_link_libraries(hip_plugins PRIVATE heddle_hip ${CMAKE_DL_LIBS})
add_hip_test(plugins ${plugins})

add_executable(hip_rtc rtc.c)
target_link_libraries(hip_rtc PRIVATE heddle_hip)
add_hip_test(rtc)

foreach(name rtc_cache rtc_sources)
  add_executable(hip_${name} ${name}.cpp)
  target_link_libraries(hip_${name} PRIVATE heddle_hip GTest::gtest_main)
  add_hip_test(${name})
endforeach()
add_test(NAME hip.rtc_chip COMMAND hip_rtc_sources --gtest_filter=*Chip*)
heddle_test_environment(hip.rtc_chip HEDDLE_CHIP=gfx908)

# SSE2 has no fused multiply-add, so the two runs agree only if the maths really is portable.
heddle_add_hip_program(hip_portable_math SOURCES portable_math.hip)
add_test(NAME hip.portable_math COMMAND sh -ec
  "plain=$(HEDDLE_CPU_ISA=sse2 \"$0\" 4096); native=$(\"$0\" 4096); test \"$plain\" = \"$native\""
  $<TARGET_FILE:hip_portable_math>)
heddle_test_environment(hip.portable_math HEDDLE_MATH=portable HEDDLE_CPU_MODE=scalar)

string(COMPARE NOTEQUAL "${HEDDLE_SANITIZE}" "" is_sanitized)
foreach(name ipc memory_use)
  heddle_add_hip_program(hip_${name} SOURCES ${name}.hip FLAGS -O1 -DSANITIZED=${is_sanitized})
  add_hip_test(${name})
endforeach()

add_test(NAME hip.compatibility COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compatibility
  ${PROJECT_SOURCE_DIR}/docs/reference/hip-compatibility.md $<TARGET_FILE:heddle_hip>)

heddle_add_hip_program(hip_endings SOURCES endings.hip FLAGS -O0)
add_hip_test(endings)

heddle_add_hip_program(hip_static_objects SOURCES static_objects.hip FLAGS -O2)
add_hip_test(static_objects)
add_test(NAME hip.static_objects.scalar COMMAND hip_static_objects)
heddle_test_environment(hip.static_objects.scalar HEDDLE_CPU_MODE=scalar)
set_tests_properties(hip.static_objects.scalar PROPERTIES TIMEOUT 120)
heddle_add_gpu_test(hip.static_objects.cuda cuda hip_static_objects)

heddle_add_hip_program(hip_hard_times SOURCES hard_times.hip FLAGS -O0)
add_hip_test(hard_times)
