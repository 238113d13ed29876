heddle_add_lit_test(docs.commands ${CMAKE_CURRENT_SOURCE_DIR}/commands.test)
heddle_add_lit_test(docs.links ${CMAKE_CURRENT_SOURCE_DIR}/links.test)
heddle_add_lit_test(docs.mistakes ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.test)
