# Most of a file's time goes into reading headers, for the compiler and for clang-tidy alike.
option(HEDDLE_PRECOMPILE_HEADERS "Quicker from nothing, but ccache then saves less" OFF)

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

function(heddle_precompile_headers)
  set(common algorithm filesystem functional map memory mutex optional vector support/error.h)
  set(core ${common} condition_variable thread core/backend/device.h core/device/device.h core/graph/graph.h core/module/kernel.h
    core/memory/memory.h core/queue/queue.h)
  foreach(target heddle_support heddle_jit heddle_driver heddle_cli)
    heddle_precompile(${target} ${common})
  endforeach()
  foreach(target heddle_core heddle_cpu heddle_cuda heddle_check hipblas trace)
    heddle_precompile(${target} ${core})
  endforeach()
  heddle_precompile(heddle_hip ${core} frontends/hip/device/device.h frontends/hip/command/node_parameters.h frontends/hip/stream/stream.h)
  heddle_precompile(heddle_sycl ${core} frontends/sycl/command_group.h frontends/sycl/context.h sycl/queue.hpp)
  heddle_precompile(heddle_ur ${core} frontends/ur/queue.h)
  # Sanitizers leave the kernel compiler as it is, so ccache has it from the ordinary build.
  if(NOT HEDDLE_SANITIZE)
    heddle_precompile(heddle_compiler support/error.h llvm/ADT/SetVector.h llvm/Analysis/LoopInfo.h
      llvm/Analysis/ValueTracking.h llvm/IR/DebugInfoMetadata.h llvm/IR/Dominators.h llvm/IR/IRBuilder.h
      llvm/IR/IntrinsicInst.h llvm/IR/Module.h llvm/IR/PassManager.h llvm/Transforms/Utils/Cloning.h)
  endif()
  heddle_precompile(core_tests ${core} gtest/gtest.h)
  heddle_precompile(ur_tests gtest/gtest.h)
endfunction()

if(HEDDLE_PRECOMPILE_HEADERS)
  cmake_language(DEFER CALL heddle_precompile_headers)
endif()
