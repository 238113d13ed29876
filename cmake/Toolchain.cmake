# The driver finds clang and OpenMP through its own prefix. Here they are links to the system's folders, which
# packaging/bundle replaces with copies in the self-contained archive.

# Debian lets only one of LLVM's OpenMP runtimes be installed, and it may belong to another release than our clang.
set(resource_folder ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})
file(GLOB other_header_folders /usr/lib/llvm-*/lib/clang/*/include)
find_path(openmp_headers omp.h PATHS ${resource_folder}/include ${other_header_folders} NO_DEFAULT_PATH NO_CACHE)
if(NOT openmp_headers)
  set(openmp_headers ${resource_folder}/include)
endif()
cmake_path(SET openmp_libraries NORMALIZE ${openmp_headers}/../../..)

set(tools ${PROJECT_BINARY_DIR}/lib/heddle)
file(MAKE_DIRECTORY ${tools}/openmp)
file(CREATE_LINK ${LLVM_INSTALL_PREFIX} ${tools}/llvm SYMBOLIC)
file(CREATE_LINK ${openmp_headers} ${tools}/openmp/include SYMBOLIC)
file(CREATE_LINK ${openmp_libraries} ${tools}/openmp/lib SYMBOLIC)
install(DIRECTORY ${tools}/llvm ${tools}/openmp DESTINATION lib/heddle)
