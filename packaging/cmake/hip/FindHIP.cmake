# find_package(HIP MODULE), for projects that are older than CMake's HIP language. It has ROCm's variables and commands:
#
#   hip_add_executable(NAME SOURCE... [HIPCC_OPTIONS FLAG...] [CLANG_OPTIONS FLAG...] [NVCC_OPTIONS FLAG...])
#   hip_add_library(NAME [STATIC | SHARED | MODULE] SOURCE... [the same options])
#   hip_prepare_target_commands(NAME OBJ OBJECTS_VARIABLE OTHER_SOURCES_VARIABLE SOURCE... [the same options])
#   hip_include_directories(FOLDER...)
#   hip_reset_flags()
#
# hipcc compiles the sources that end in .cu or .hip or have the property HIP_SOURCE_PROPERTY_FORMAT, and links the
# target. Among the options, the name of a configuration, such as DEBUG, limits the flags after it to that one.
cmake_policy(VERSION 3.16...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/hip-targets.cmake")

set(HIP_ROOT_DIR "${HIP_PACKAGE_PREFIX_DIR}" CACHE PATH "HIP's prefix")
set(HIP_CLANG_PATH "${HIP_PACKAGE_PREFIX_DIR}/llvm/bin")
if(NOT HIP_CXX_COMPILER)
  set(HIP_CXX_COMPILER "${CMAKE_CXX_COMPILER}")
endif()

# These are cached because a project may call the commands in a folder above the one that found the module.
execute_process(COMMAND "${hip_HIPCONFIG_EXECUTABLE}" --version OUTPUT_VARIABLE HIP_VERSION)
set(HIP_HIPCC_CMAKE_LINKER_HELPER "${hip_BIN_INSTALL_DIR}/hipcc_cmake_linker_helper")
foreach(_hip_name VERSION PLATFORM COMPILER RUNTIME HIPCC_EXECUTABLE HIPCONFIG_EXECUTABLE HIPCC_CMAKE_LINKER_HELPER
    LIB_INSTALL_DIR)
  set(HIP_${_hip_name} "${HIP_${_hip_name}}" CACHE INTERNAL "")
endforeach()

set(HIP_VERSION_STRING "${HIP_VERSION}")
string(REGEX MATCH "^([0-9]+)\\.([0-9]+)\\.(.*)" _hip_name "${HIP_VERSION}")
set(HIP_VERSION_MAJOR ${CMAKE_MATCH_1})
set(HIP_VERSION_MINOR ${CMAKE_MATCH_2})
set(HIP_VERSION_PATCH ${CMAKE_MATCH_3})

include(CheckCXXCompilerFlag)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(HIP REQUIRED_VARS HIP_ROOT_DIR HIP_HIPCC_EXECUTABLE VERSION_VAR HIP_VERSION)

string(TOUPPER "${CMAKE_CONFIGURATION_TYPES};${CMAKE_BUILD_TYPE};Debug;MinSizeRel;Release;RelWithDebInfo" _hip_name)
list(FILTER _hip_name INCLUDE REGEX .)
list(REMOVE_DUPLICATES _hip_name)
set(_HIP_CONFIGURATIONS "${_hip_name}" CACHE INTERNAL "")
foreach(_hip_name HIPCC CLANG NVCC)
  set(HIP_${_hip_name}_FLAGS "" CACHE STRING "Flags for the sources of hip_add_executable and hip_add_library")
  mark_as_advanced(HIP_${_hip_name}_FLAGS)
endforeach()
option(HIP_HOST_COMPILATION_CPP "Give hipcc the flags of C++, and not those of C" ON)

# The rules for targets whose LINKER_LANGUAGE is HIP. If that language is enabled, CMake has its own.
if(NOT CMAKE_HIP_COMPILER_LOADED)
  foreach(_hip_name @_ARCHIVE_CREATE @_ARCHIVE_APPEND @_ARCHIVE_FINISH SHARED_LIBRARY_@_FLAGS
      SHARED_LIBRARY_SONAME_@_FLAG SHARED_LIBRARY_CREATE_@_FLAGS SHARED_LIBRARY_RUNTIME_@_FLAG
      SHARED_LIBRARY_RUNTIME_@_FLAG_SEP EXECUTABLE_RUNTIME_@_FLAG EXECUTABLE_RUNTIME_@_FLAG_SEP
      SHARED_LIBRARY_LINK_STATIC_@_FLAGS SHARED_LIBRARY_LINK_DYNAMIC_@_FLAGS)
    string(REPLACE @ HIP _hip_to CMAKE_${_hip_name})
    string(REPLACE @ CXX _hip_from CMAKE_${_hip_name})
    set(${_hip_to} "${${_hip_from}}")
  endforeach()
  set(CMAKE_HIP_LINKER_WRAPPER_FLAG -Xlinker " ")
  set(_hip_link "\"${HIP_HIPCC_EXECUTABLE}\" <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
  set(CMAKE_HIP_LINK_EXECUTABLE "${_hip_link} <FLAGS> <CMAKE_CXX_LINK_FLAGS>")
  set(CMAKE_HIP_CREATE_SHARED_LIBRARY "${_hip_link} -shared <SONAME_FLAG><TARGET_SONAME>")
  set(CMAKE_HIP_CREATE_SHARED_MODULE "${_hip_link} -shared")
endif()

macro(hip_reset_flags)
  foreach(_hip_tool HIPCC CLANG NVCC)
    unset(HIP_${_hip_tool}_FLAGS)
    foreach(_hip_configuration IN LISTS _HIP_CONFIGURATIONS)
      unset(HIP_${_hip_tool}_FLAGS_${_hip_configuration})
    endforeach()
  endforeach()
endmacro()

macro(hip_include_directories)
  foreach(_hip_folder ${ARGN})
    list(APPEND HIP_HIPCC_INCLUDE_ARGS_USER "-I${_hip_folder}")
  endforeach()
endmacro()

# Sorts the arguments of hip_add_library into five lists. The second gets the keywords that are for add_library.
function(hip_get_sources_and_options sources keywords hipcc_options clang_options nvcc_options)
  set(all_keywords "^(EXCLUDE_FROM_ALL|STATIC|SHARED|MODULE)$")
  set(given_keywords ${ARGN})
  list(FILTER given_keywords INCLUDE REGEX "${all_keywords}")
  set(others ${ARGN})
  list(FILTER others EXCLUDE REGEX "${all_keywords}")
  cmake_parse_arguments(given "" "" "HIPCC_OPTIONS;CLANG_OPTIONS;HCC_OPTIONS;NVCC_OPTIONS" ${others})
  set(${sources} "${given_UNPARSED_ARGUMENTS}" PARENT_SCOPE)
  set(${keywords} "${given_keywords}" PARENT_SCOPE)
  set(${hipcc_options} "${given_HIPCC_OPTIONS}" PARENT_SCOPE)
  set(${clang_options} "${given_CLANG_OPTIONS}" PARENT_SCOPE)
  set(${nvcc_options} "${given_NVCC_OPTIONS}" PARENT_SCOPE)
endfunction()

# Appends flags to the list `variable`, or to variable_DEBUG and the like after the name of a configuration.
function(hip_parse_hipcc_options variable)
  set(list ${variable})
  foreach(_hip_word IN LISTS ARGN)
    if(_hip_word IN_LIST _HIP_CONFIGURATIONS)
      set(list ${variable}_${_hip_word})
    else()
      list(APPEND ${list} "${_hip_word}")
      set(${list} "${${list}}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Appends to `flags` those in the variables that end in `suffix`. An item of such a list may hold several flags.
function(_hip_append_flags suffix condition)
  set(language C)
  if(HIP_HOST_COMPILATION_CPP)
    set(language CXX)
  endif()
  string(JOIN " " text ${CMAKE_${language}_FLAGS${suffix}} ${HIP_HIPCC_FLAGS${suffix}} ${HIP_CLANG_FLAGS${suffix}})
  separate_arguments(words UNIX_COMMAND "${text}")
  foreach(word IN LISTS words)
    list(APPEND flags "$<${condition}:${word}>")
  endforeach()
  set(flags "${flags}" PARENT_SCOPE)
endfunction()

function(hip_prepare_target_commands target format objects_variable others_variable)
  hip_get_sources_and_options(sources keywords hipcc_options clang_options nvcc_options ${ARGN})
  hip_parse_hipcc_options(HIP_HIPCC_FLAGS ${hipcc_options})
  hip_parse_hipcc_options(HIP_CLANG_FLAGS ${clang_options})

  set(flags -fPIC ${HIP_HIPCC_INCLUDE_ARGS_USER})
  _hip_append_flags("" 1)
  foreach(configuration IN LISTS _HIP_CONFIGURATIONS)
    _hip_append_flags(_${configuration} $<CONFIG:${configuration}>)
  endforeach()
  set(folders "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(macros "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")

  set(objects "")
  set(others "")
  foreach(source IN LISTS sources)
    get_source_file_property(is_marked "${source}" HIP_SOURCE_PROPERTY_FORMAT)
    get_source_file_property(is_header "${source}" HEADER_FILE_ONLY)
    if(is_header OR NOT (is_marked OR source MATCHES "\\.(cu|hip)$"))
      list(APPEND others "${source}")
      continue()
    endif()
    get_filename_component(path "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME)
    # The hash keeps apart sources of one name in different folders.
    string(MD5 hash "${path}")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${hash}")
    set(object "${folder}/${name}.o")
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(OUTPUT "${object}"
      COMMAND "${HIP_HIPCC_EXECUTABLE}" ${flags} "$<$<BOOL:${folders}>:-I$<JOIN:${folders},;-I>>"
        "$<$<BOOL:${macros}>:-D$<JOIN:${macros},;-D>>" -MD -MF "${object}.d" -c -x hip "${path}" -o "${object}"
      DEPENDS "${path}"
      DEPFILE "${object}.d"
      COMMENT "Building HIP object ${name}.o"
      COMMAND_EXPAND_LISTS VERBATIM)
    set_source_files_properties("${object}" PROPERTIES EXTERNAL_OBJECT TRUE)
    list(APPEND objects "${object}")
  endforeach()
  set(${objects_variable} "${objects}" PARENT_SCOPE)
  set(${others_variable} "${others}" PARENT_SCOPE)
endfunction()

function(_hip_add_target kind target)
  hip_get_sources_and_options(sources keywords hipcc_options clang_options nvcc_options ${ARGN})
  hip_prepare_target_commands(${target} OBJ objects others ${ARGN})
  cmake_language(CALL add_${kind} ${target} ${keywords} ${objects} ${others})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE HIP)
  # CMake demands this property of every target that links as HIP. Here the options name the chip.
  if(NOT CMAKE_HIP_ARCHITECTURES)
    set_target_properties(${target} PROPERTIES HIP_ARCHITECTURES OFF)
  endif()
  # A program that another compiler links needs the runtime too. target_link_libraries would fix which of its two
  # signatures the project may use.
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "${HIP_LIB_INSTALL_DIR}/libheddle_hip.so")
endfunction()

function(hip_add_executable target)
  _hip_add_target(executable ${target} ${ARGN})
endfunction()

function(hip_add_library target)
  _hip_add_target(library ${target} ${ARGN})
endfunction()
