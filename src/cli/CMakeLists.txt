find_package(CLI11 REQUIRED)

add_executable(heddle_cli
  cache.cpp check.cpp check_reports.cpp child.cpp devices.cpp doctor.cpp main.cpp run.cpp sizes.cpp trace.cpp warm.cpp)
set_target_properties(heddle_cli PROPERTIES OUTPUT_NAME heddle)
target_link_libraries(heddle_cli PRIVATE heddle heddle_driver heddle_trace_report CLI11::CLI11)
add_dependencies(heddle_cli heddle_check trace)
install(TARGETS heddle_cli)

# The command does little work itself, and CLI11 takes far longer to compile when it is optimised.
target_compile_options(heddle_cli PRIVATE -O0)
