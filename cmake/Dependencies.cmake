find_package(Threads REQUIRED)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

find_program(HEDDLE_CLANG clang++ REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
find_path(HEDDLE_FMT_INCLUDE_DIR fmt/core.h REQUIRED)
find_path(HEDDLE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_link_options(-fuse-ld=lld -B${LLVM_TOOLS_BINARY_DIR} LINKER:--as-needed LINKER:--gc-sections)
