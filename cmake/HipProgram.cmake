# heddle_compile_hip(RESULT NAME [SYCL] SOURCES file... [FLAGS flag...])
# Compiles sources with this build's driver for the target NAME, and sets RESULT to the objects. They follow their
# headers and the container's format, but are not compiled again merely because a library or a tool was relinked.
function(heddle_compile_hip result name)
  cmake_parse_arguments(PARSE_ARGV 2 argument SYCL "" "SOURCES;FLAGS")
  set(driver hipcc)
  if(argument_SYCL)
    set(driver heddle++)
    list(APPEND argument_FLAGS -fsycl)
    # A SYCL program counts references together with the library, and ThreadSanitizer must see both sides.
    if(HEDDLE_SANITIZE STREQUAL thread)
      list(APPEND argument_FLAGS -fsanitize=thread)
    endif()
  endif()
  set(flags -std=c++20 -Wall -Wextra $<$<BOOL:${HEDDLE_WERROR}>:-Werror> ${argument_FLAGS})

  set(launcher)
  if(HEDDLE_CCACHE)
    # heddle-kernelc writes part of each object, so it counts as part of the compiler.
    set(launcher ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1 CCACHE_COMPILERCHECK=content
      CCACHE_EXTRAFILES=${PROJECT_BINARY_DIR}/bin/heddle-kernelc ${HEDDLE_CCACHE})
  endif()

  set(objects)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}.objects)
  foreach(source IN LISTS argument_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME file_name)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.objects/${file_name}.o)
    get_property(own_flags SOURCE ${source} PROPERTY COMPILE_OPTIONS)
    add_custom_command(OUTPUT ${object}
      COMMAND ${launcher} ${PROJECT_BINARY_DIR}/bin/${driver} ${flags} ${own_flags}
        -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source} ${PROJECT_SOURCE_DIR}/src/support/container.h
      DEPFILE ${object}.d
      COMMENT "Building object ${name}/${file_name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# heddle_add_hip_program(NAME [SYCL] SOURCES file... [FLAGS flag...])
# A program whose sources are compiled by this build's driver.
function(heddle_add_hip_program name)
  heddle_compile_hip(objects ${name} ${ARGN})
  set(driver hipcc)
  set(runtime heddle_hip)
  if(SYCL IN_LIST ARGN)
    set(driver heddle++)
    set(runtime heddle_sycl)
  endif()
  add_executable(${name} ${objects})
  add_dependencies(${name} ${driver} heddle-kernelc heddle_devicelib)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PRIVATE ${runtime})
  target_link_options(${name} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:--rtlib=compiler-rt;--unwindlib=libgcc>")
endfunction()

# heddle_test_environment(TEST [VARIABLE=value...])
# Runs a test on the default settings and these, whatever the caller has set, with a kernel cache in the build folder.
function(heddle_test_environment test)
  set(changes)
  foreach(setting HEDDLE_CHIP= HEDDLE_CPU_ISA= HEDDLE_CPU_MODE= HEDDLE_DEVICES=cpu HEDDLE_LOG= HEDDLE_WARP_SIZE=
      HEDDLE_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache ${ARGN})
    string(REGEX REPLACE "^([A-Z_]+)=" "\\1=set:" change ${setting})
    list(APPEND changes ${change})
  endforeach()
  set_tests_properties(${test} PROPERTIES ENVIRONMENT_MODIFICATION "${changes}")
endfunction()

# heddle_add_gpu_test(TEST DEVICES TARGET [ARGUMENT...])
# A test that is skipped only where NVIDIA's driver is missing or finds no GPU. The status is one that no test gives.
set(HEDDLE_NO_GPU_STATUS 78)
function(heddle_add_gpu_test test devices target)
  add_test(NAME ${test} COMMAND if_gpu $<TARGET_FILE:${target}> ${ARGN})
  heddle_test_environment(${test} HEDDLE_DEVICES=${devices})
  set_tests_properties(${test} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE ${HEDDLE_NO_GPU_STATUS})
endfunction()

# heddle_add_lit_test(TEST FILE-or-FOLDER)
function(heddle_add_lit_test test path)
  add_test(NAME ${test} COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit --verbose --workers=1 ${path} -Dprefix=${PROJECT_BINARY_DIR}
    -Dscratch=${CMAKE_CURRENT_BINARY_DIR}/${test} -Dllvm=${LLVM_TOOLS_BINARY_DIR} -Dsanitize=${HEDDLE_SANITIZE})
  heddle_test_environment(${test})
  set_tests_properties(${test} PROPERTIES TIMEOUT 600)
endfunction()
