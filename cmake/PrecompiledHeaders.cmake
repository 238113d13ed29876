# Most of a file's time goes into reading headers, for the compiler and for clang-tidy alike.
# -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON builds without them.

# heddle_precompile(TARGET HEADER...), where a HEADER is spelt as in #include, without the brackets.
function(heddle_precompile target)
  if(NOT TARGET ${target})
    return()
  endif()
  list(TRANSFORM ARGN REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${target} PRIVATE ${ARGN})

  # Clang refuses headers that were precompiled with other flags.
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
    get_source_file_property(own_flags ${source} TARGET_DIRECTORY ${target} COMPILE_OPTIONS)
    if(own_flags)
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()

# heddle_precompile_once(TARGETS target... HEADERS header...). The targets must have the same flags.
function(heddle_precompile_once)
  cmake_parse_arguments(PARSE_ARGV 0 argument "" "" "TARGETS;HEADERS")
  list(POP_FRONT argument_TARGETS first)
  heddle_precompile(${first} ${argument_HEADERS})
  foreach(target IN LISTS argument_TARGETS)
    target_precompile_headers(${target} REUSE_FROM ${first})
  endforeach()
endfunction()

function(heddle_precompile_headers)
  set(common algorithm chrono deque filesystem functional map memory mutex optional set span unordered_map vector
    support/error.h)
  set(core ${common} condition_variable shared_mutex thread core/backend/device.h core/device/device.h
    core/graph/graph.h core/memory/memory.h core/module/kernel.h core/module/module.h core/observer.h core/queue/queue.h)
  heddle_precompile_once(TARGETS heddle_support heddle_jit heddle_trace_report HEADERS ${common})
  heddle_precompile_once(TARGETS heddle_core heddle_cuda HEADERS ${core})
  foreach(target heddle_driver heddle_cli)
    heddle_precompile(${target} ${common})
  endforeach()
  foreach(target heddle_cpu heddle_check trace)
    heddle_precompile(${target} ${core})
  endforeach()
  heddle_precompile(heddle_hip ${core} frontends/hip/command/node_parameters.h frontends/hip/device/device.h
    frontends/hip/stream/stream.h)
  heddle_precompile(heddle_sycl ${core} frontends/sycl/command_group.h frontends/sycl/context.h sycl/queue.hpp)
  heddle_precompile(heddle_ur ${core} frontends/ur/enqueue.h frontends/ur/queue.h)
  heddle_precompile(heddle_compiler support/error.h llvm/ADT/MapVector.h llvm/ADT/PostOrderIterator.h
    llvm/ADT/SetVector.h llvm/ADT/SmallVectorExtras.h llvm/Analysis/LoopInfo.h llvm/Analysis/PostDominators.h
    llvm/Analysis/ValueTracking.h llvm/Analysis/VectorUtils.h llvm/IR/DebugInfo.h llvm/IR/Dominators.h
    llvm/IR/IRBuilder.h llvm/IR/InlineAsm.h llvm/IR/IntrinsicInst.h llvm/IR/MDBuilder.h llvm/IR/Module.h
    llvm/IR/PassManager.h llvm/IR/PatternMatch.h llvm/Target/TargetMachine.h llvm/Transforms/Utils/BasicBlockUtils.h
    llvm/Transforms/Utils/Cloning.h llvm/Transforms/Utils/Local.h)
  heddle_precompile(core_tests ${core} gtest/gtest.h)
  heddle_precompile(ur_tests gtest/gtest.h)
endfunction()

# With the headers' times in it, a precompiled header would differ in each checkout, and ccache would never have it.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
cmake_language(DEFER CALL heddle_precompile_headers)
