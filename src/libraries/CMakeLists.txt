# Libraries that HIP programs link by ROCm's names.
function(add_hip_library name exports)
  add_library(${name} SHARED ${ARGN})
  target_link_libraries(${name} PUBLIC heddle_hip PRIVATE heddle heddle_support ${CMAKE_DL_LIBS})
  set_target_properties(${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  file(CONFIGURE OUTPUT ${name}.map CONTENT "{ global: ${exports}; local: *; };\n")
  # Queued work runs their code, so they are never unloaded.
  target_link_options(${name} PRIVATE
    LINKER:-z,nodelete LINKER:--no-undefined LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  install(TARGETS ${name} LIBRARY DESTINATION lib)
endfunction()

add_hip_library(hipblas hipblas*
  hipblas/call.cpp
  hipblas/cublas.cpp
  hipblas/cublas_library.cpp
  hipblas/handle.cpp
  hipblas/openblas.cpp
  hipblas/ranges.cpp
  hipblas/private_library.cpp
  hipblas/routines.cpp
  hipblas/runners.cpp
)
add_hip_library(roctx64 roctx* roctx/roctx.cpp)
target_link_libraries(roctx64 PRIVATE heddle_trace_log)
file(CREATE_LINK libroctx64.so ${PROJECT_BINARY_DIR}/lib/librocprofiler-sdk-roctx.so SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/lib/librocprofiler-sdk-roctx.so DESTINATION lib)
target_sources(heddle_hip PRIVATE ../frontends/hip/runtime/library_access.cpp)
