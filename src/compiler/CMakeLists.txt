# LLVM and lld are linked statically, so that a prefix runs programs where LLVM is not installed. Their CMake targets
# would bring in the shared library, so this names the archives.
execute_process(
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-config --link-static --libfiles x86 nvptx passes lto dtlto option irreader
    symbolize
  OUTPUT_VARIABLE llvm_archives OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(llvm_archives)
execute_process(
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-config --link-static --libfiles all-targets
  OUTPUT_VARIABLE target_archives OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(target_archives)
find_library(HEDDLE_ZLIB libz.a REQUIRED)
find_library(HEDDLE_ZSTD libzstd.a REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /tool/main.cpp$)
# A background compilation writes to the kernel cache itself. It gets its own objects for that, because a sanitizer
# preset instruments the runtime's and not the compiler's.
add_library(heddle_compiler STATIC ${sources} ../jit/cache.cpp ../jit/cache_entry.cpp)
target_include_directories(heddle_compiler SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(heddle_compiler PUBLIC
  heddle_support ${LLVM_LIBRARY_DIR}/liblldELF.a ${LLVM_LIBRARY_DIR}/liblldCommon.a ${llvm_archives} ${target_archives}
  ${HEDDLE_ZLIB} ${HEDDLE_ZSTD} Threads::Threads)

add_executable(heddle-kernelc tool/main.cpp)
target_compile_definitions(heddle-kernelc PRIVATE HEDDLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(heddle-kernelc PRIVATE heddle_compiler)
# At a fixed address it has no relocations to apply, and starts sooner.
target_link_options(heddle-kernelc PRIVATE -no-pie)
install(TARGETS heddle-kernelc)

# CPU kernels call compiler-rt for what the machine has no instruction for, such as bfloat16 and 128-bit division.
execute_process(COMMAND ${HEDDLE_CLANG} --rtlib=compiler-rt -print-libgcc-file-name
  OUTPUT_VARIABLE builtins OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
configure_file(${builtins} ${PROJECT_BINARY_DIR}/lib/heddle/builtins.a COPYONLY)
install(FILES ${PROJECT_BINARY_DIR}/lib/heddle/builtins.a DESTINATION lib/heddle)
