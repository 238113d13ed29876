option(HEDDLE_WERROR "Treat the compiler's warnings as errors" OFF)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${HEDDLE_WERROR}>:-Werror>)
