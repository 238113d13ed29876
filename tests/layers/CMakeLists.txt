heddle_add_lit_test(layers ${CMAKE_CURRENT_SOURCE_DIR})

# No files of a front end depend on each other in a circle.
foreach(front_end hip sycl ur)
  add_test(NAME layers.cycles.${front_end} COMMAND_EXPAND_LISTS
    COMMAND ${PROJECT_SOURCE_DIR}/.ci/cycles ${PROJECT_SOURCE_DIR}/src/frontends/${front_end}
      "$<FILTER:$<TARGET_OBJECTS:heddle_${front_end}>,INCLUDE,\\.o$>")
endforeach()
