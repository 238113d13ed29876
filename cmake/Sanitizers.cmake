set(HEDDLE_SANITIZE "" CACHE STRING "Sanitizers for Heddle's own code, as for -fsanitize=. See CMakePresets.json.")

# Instruments the targets of a folder and those below it. The kernel compiler and clang's plug-in are left out,
# because they share inline code with LLVM's libraries, which are not instrumented. So is what users' programs
# link statically.
function(heddle_sanitize_folder folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
  list(REMOVE_ITEM subfolders ${PROJECT_SOURCE_DIR}/src/compiler)
  list(REMOVE_ITEM targets heddle_clang_plugin launcher old_openmp)
  foreach(subfolder IN LISTS subfolders)
    heddle_sanitize_folder(${subfolder})
  endforeach()

  # Tests take longer to build than to run, and fuzzers the other way round.
  set(level -O0)
  if(HEDDLE_SANITIZE MATCHES fuzzer)
    set(level -O1)
  endif()
  foreach(target IN LISTS targets)
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS ${level} -gline-tables-only -UNDEBUG
      -D_GLIBCXX_ASSERTIONS -fsanitize=${HEDDLE_SANITIZE} -fno-sanitize-recover=all -fsanitize-address-use-after-return=never
      -Qunused-arguments)
    # A library finds the sanitizer's runtime in the program.
    get_property(link_options TARGET ${target} PROPERTY LINK_OPTIONS)
    list(REMOVE_ITEM link_options LINKER:--no-undefined)
    set_property(TARGET ${target} PROPERTY LINK_OPTIONS ${link_options} -fsanitize=${HEDDLE_SANITIZE})
  endforeach()
endfunction()

function(heddle_sanitize)
  heddle_sanitize_folder(${PROJECT_SOURCE_DIR})
  # Kernels' stacks are abandoned, so their calls would pile up in ThreadSanitizer's record of the thread's stack.
  target_compile_options(heddle_cpu PRIVATE -fno-sanitize-thread-func-entry-exit)

  # The kernel compiler gets a plain twin of the support library.
  get_target_property(support_sources heddle_support SOURCES)
  list(TRANSFORM support_sources PREPEND ${PROJECT_SOURCE_DIR}/src/support/)
  add_library(heddle_plain_support STATIC ${support_sources})
  target_include_directories(heddle_plain_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_target_property(libraries heddle_compiler ${property})
    list(TRANSFORM libraries REPLACE "^heddle_support$" heddle_plain_support)
    set_property(TARGET heddle_compiler PROPERTY ${property} ${libraries})
  endforeach()
endfunction()

if(HEDDLE_SANITIZE)
  cmake_language(DEFER CALL heddle_sanitize)
endif()
