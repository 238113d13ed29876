find_path(HEDDLE_KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED)
add_library_engine(heddle_fft cpu.cpp cufft.cpp line.cpp plan.cpp problem.cpp)
target_include_directories(heddle_fft SYSTEM PRIVATE ${HEDDLE_KISSFFT_INCLUDE_DIR})
# Otherwise each complex product checks for NaNs, which doubles a transform's time.
set_source_files_properties(line.cpp PROPERTIES COMPILE_OPTIONS -fcx-limited-range SKIP_PRECOMPILE_HEADERS ON)

set(kernels ${PROJECT_BINARY_DIR}/lib/heddle/fft.co)
add_custom_command(OUTPUT ${kernels}
  COMMAND ${PROJECT_BINARY_DIR}/bin/hipcc --genco --offload-arch=none -std=c++20 -I${PROJECT_SOURCE_DIR}/src
    ${CMAKE_CURRENT_SOURCE_DIR}/rearrange.hip -o ${kernels}
  DEPENDS rearrange.hip view.h ${PROJECT_SOURCE_DIR}/src/support/container.h
  COMMENT "Building device code fft/rearrange"
  VERBATIM)
add_custom_target(heddle_fft_kernels DEPENDS ${kernels})
add_dependencies(heddle_fft_kernels hipcc heddle-kernelc)
install(FILES ${kernels} DESTINATION lib/heddle)
