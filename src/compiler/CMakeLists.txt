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

add_library(heddle_compiler STATIC
  check/instrument.cpp
  check/locate.cpp
  check/widen_check.cpp
  common/arguments.cpp
  common/atomics.cpp
  common/bitcode.cpp
  common/device_library.cpp
  common/excerpt.cpp
  common/exchanges.cpp
  common/function_pointers.cpp
  common/inlining.cpp
  common/ir.cpp
  common/link.cpp
  common/llvm_passes.cpp
  common/lockstep.cpp
  common/program.cpp
  common/shared_access.cpp
  common/steps.cpp
  common/total_arithmetic.cpp
  common/unsupported.cpp
  common/variables.cpp
  cpu/context.cpp
  cpu/control_flow.cpp
  cpu/estimates.cpp
  cpu/fibers.cpp
  cpu/fusion.cpp
  cpu/generate.cpp
  cpu/machine.cpp
  cpu/reused_buffers.cpp
  cpu/shared_object.cpp
  cpu/thread_function.cpp
  cpu/vector/blend_stores.cpp
  cpu/vector/cost.cpp
  cpu/vector/divergence.cpp
  cpu/vector/group_members.cpp
  cpu/vector/lane_loops.cpp
  cpu/vector/lanes.cpp
  cpu/vector/layout.cpp
  cpu/vector/linearize.cpp
  cpu/vector/per_lane.cpp
  cpu/vector/prefetch.cpp
  cpu/vector/private_memory.cpp
  cpu/vector/registers.cpp
  cpu/vector/schedule.cpp
  cpu/vector/shape.cpp
  cpu/vector/streaming.cpp
  cpu/vector/suspension.cpp
  cpu/vector/vectorize.cpp
  cpu/vector/widen.cpp
  cpu/vector/widen_atomics.cpp
  cpu/vector/widen_butterfly.cpp
  cpu/vector/widen_collectives.cpp
  cpu/vector/widen_gather.cpp
  cpu/vector/widen_memory.cpp
  cpu/vector/widen_pure.cpp
  cpu/vector/width.cpp
  cuda/atomics.cpp
  cuda/convergence.cpp
  cuda/generate.cpp
  cuda/global_offsets.cpp
  cuda/memory.cpp
  cuda/restrict.cpp
  cuda/small_copies.cpp
  cuda/warp_exchanges.cpp
  debug/describe.cpp
  debug/locals.cpp
  debug/stand_ins.cpp
  hierarchical.cpp
  inspect.cpp
  local_memory.cpp
  pack.cpp
  serve.cpp
  sycl.cpp
  sycl_traits.cpp
)
target_include_directories(heddle_compiler SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(heddle_compiler PUBLIC
  heddle_support ${LLVM_LIBRARY_DIR}/liblldELF.a ${LLVM_LIBRARY_DIR}/liblldCommon.a ${llvm_archives} ${target_archives}
  ZLIB::ZLIB zstd Threads::Threads)

add_executable(heddle-kernelc main.cpp)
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
