# Every known failure has a name and a reason, and the conformance page's counts agree with the lists.
add_test(NAME outside_suites COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_lists.py ${CMAKE_CURRENT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/docs/reference/conformance.md)
