# One FileCheck file for each behaviour of the kernel compiler. Only those of tool/ run kernels.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true *)
foreach(folder IN LISTS folders)
  if(IS_DIRECTORY ${folder})
    cmake_path(GET folder FILENAME name)
    heddle_add_lit_test(compiler.${name} ${folder})
  endif()
endforeach()
