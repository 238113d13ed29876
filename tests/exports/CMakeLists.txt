# Every function that the HIP and Unified Runtime libraries export is called by one of the programs that test them.

set(all_called ${CMAKE_CURRENT_SOURCE_DIR}/all-called)
add_test(NAME exports.hip COMMAND ${all_called} $<TARGET_FILE:heddle_hip> $<TARGET_FILE:conformance_api>
  $<TARGET_FILE:conformance_language> $<TARGET_FILE:conformance_per_thread> $<TARGET_FILE:hip_rtc>)
add_test(NAME exports.ur COMMAND ${all_called} $<TARGET_FILE:heddle_ur> $<TARGET_FILE:ur_tests>)

# The example calls only some of them.
add_test(NAME exports.names_what_is_missing COMMAND ${all_called} $<TARGET_FILE:heddle_ur> $<TARGET_FILE:ur_example>)
set_tests_properties(exports.names_what_is_missing PROPERTIES
  PASS_REGULAR_EXPRESSION "\nurQueueFlush\n" FAIL_REGULAR_EXPRESSION "\nurQueueCreate\n")
