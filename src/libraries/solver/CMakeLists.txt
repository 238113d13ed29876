add_library_engine(heddle_solver cpu.cpp gpu.cpp lapack.cpp operands.cpp solve.cpp spectra.cpp)
target_link_libraries(heddle_solver PUBLIC heddle_blas)
