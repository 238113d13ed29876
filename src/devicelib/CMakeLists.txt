# lib/heddle/TARGET.bc = common/, overridden by TARGET/, with what they need of libclc.
find_file(HEDDLE_LIBCLC nvptx64--.bc REQUIRED PATHS /usr/lib/clc ${LLVM_LIBRARY_DIR}/clc)
set(llvm_link ${LLVM_TOOLS_BINARY_DIR}/llvm-link)
set(llvm_opt ${LLVM_TOOLS_BINARY_DIR}/opt)

# Nothing is inlined before linking, or an override would miss its callers. With `on`, multiply-adds are settled by
# the source, so they fuse alike in scalar and vector code.
set(flags
    --target=nvptx64-nvidia-cuda -march=sm_75 --cuda-feature=+ptx78 --cuda-path=/nonexistent -nogpulib -nostdlibinc
    -std=c++20 -ffreestanding -fno-exceptions -fno-rtti -fno-math-errno -ffp-contract=on
    -O2 -Xclang -disable-llvm-passes -emit-llvm -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src
    -Wall -Wextra -Wshadow -Wno-ignored-attributes -Wno-missing-exception-spec $<$<BOOL:${HEDDLE_WERROR}>:-Werror>)

# Links the sources in `folder` into FOLDER-part.bc.
function(heddle_devicelib_part folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB modules CONFIGURE_DEPENDS ${folder}/*.ll)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(module ${CMAKE_CURRENT_BINARY_DIR}/${folder}-${name}.bc)
    add_custom_command(
      OUTPUT ${module}
      COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${HEDDLE_CLANG} ${flags} -MD -MF ${module}.d -c ${source} -o ${module}
      DEPENDS ${source}
      DEPFILE ${module}.d
      COMMENT "Building device code ${folder}/${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    if(NOT source MATCHES "/cuda/threads\\.cpp$")
      list(APPEND modules ${module})
    endif()
  endforeach()
  add_custom_command(
    OUTPUT ${folder}-part.bc
    COMMAND ${llvm_link} ${modules} -o ${folder}-part.bc
    DEPENDS ${modules}
    VERBATIM)
endfunction()

heddle_devicelib_part(common)
file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/heddle)

foreach(target IN ITEMS cpu cuda)
  if(NOT IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${target})
    continue()
  endif()
  heddle_devicelib_part(${target})
  set(library ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/heddle/${target}.bc)
  # A GPU's primitives are linked last. Otherwise the optimiser would build warps of 32 into the library's functions.
  set(primitives)
  set(link_primitives)
  if(target STREQUAL cuda)
    set(primitives cuda-threads.bc)
    set(link_primitives
      COMMAND ${llvm_opt} -O2 ${primitives} -o cuda-primitives.bc
      COMMAND ${llvm_link} ${library} cuda-primitives.bc -o ${library})
  endif()
  # The CPU's vectoriser wants scalars, and libclc keeps some values in pairs.
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${llvm_link} common-part.bc --override ${target}-part.bc -o ${target}-own.bc
    COMMAND ${llvm_link} --only-needed --internalize ${target}-own.bc ${HEDDLE_LIBCLC} -o ${target}-whole.bc
    COMMAND ${llvm_opt} "-passes=default<O2>,function(scalarizer<load-store>,instsimplify,dce)" -vectorize-slp=false
            -vectorize-loops=false -disable-loop-unrolling ${target}-whole.bc -o ${library}
    ${link_primitives}
    DEPENDS common-part.bc ${target}-part.bc ${primitives} ${HEDDLE_LIBCLC}
    COMMENT "Linking the device library ${target}.bc"
    VERBATIM)
  list(APPEND libraries ${library})
endforeach()

add_custom_target(heddle_devicelib ALL DEPENDS ${libraries})
install(FILES ${libraries} DESTINATION lib/heddle)
