add_library_engine(heddle_blas handle.cpp)
