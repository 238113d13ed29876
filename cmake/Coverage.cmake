option(HEDDLE_COVERAGE "Count which lines of src/ run. See scripts/coverage." OFF)

# Instruments the targets of a folder and those below it, except what users' programs link statically. The counters
# live in a mapped file, so they survive a process that crashes, is killed or ends with _exit, as many tests' do.
function(heddle_cover_folder folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
  list(REMOVE_ITEM targets old_openmp)
  foreach(subfolder IN LISTS subfolders)
    heddle_cover_folder(${subfolder})
  endforeach()

  set(flags -fprofile-instr-generate=${PROJECT_BINARY_DIR}/profiles/%m.profraw -fprofile-continuous)
  foreach(target IN LISTS targets)
    # Most lines' counts are differences between counters, so a lost update could make a line seem to have run.
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS ${flags} -fcoverage-mapping -fprofile-update=atomic -O1)
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS ${flags})
    get_target_property(type ${target} TYPE)
    if(type MATCHES "STATIC|OBJECT")
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_OPTIONS ${flags})
    endif()
  endforeach()
endfunction()

if(HEDDLE_COVERAGE)
  cmake_language(DEFER CALL heddle_cover_folder ${PROJECT_SOURCE_DIR}/src)
endif()
