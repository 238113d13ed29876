# A stand-in for NVIDIA's libcuda.so.1. It has this folder to itself, so that LD_LIBRARY_PATH can name it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fake_driver SHARED ${sources})
set_target_properties(fake_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
target_include_directories(fake_driver PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_options(fake_driver PRIVATE -O0)  # It builds far sooner, and is quick enough.
target_link_libraries(fake_driver PRIVATE Threads::Threads)
# A test's copies of inline functions, such as shared_ptr's, may be hidden from ThreadSanitizer, so it keeps its own.
target_link_options(fake_driver PRIVATE LINKER:-Bsymbolic-functions)
