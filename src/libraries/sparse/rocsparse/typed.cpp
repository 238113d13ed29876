// Defines the older interface in each of its four precisions. TYPED adds the precision's letter to a name, T is the
// type of the values, and R is that of their real parts.
#include "libraries/sparse/rocsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::roc;

// These many functions only pass arguments on, and optimising them would double the library's build time.
#pragma clang optimize off

#define TYPED(name) JOIN(LETTER, name)
#define JOIN(letter, name) JOIN_EXPANDED(letter, name)
#define JOIN_EXPANDED(letter, name) rocsparse_##letter##name

// NOLINTBEGIN(readability-duplicate-include)
#define LETTER s
#define T float
#define R float
#define IS_COMPLEX 0
#include "libraries/sparse/rocsparse/typed/all.inc"

#undef LETTER
#undef T
#undef R
#undef IS_COMPLEX
#define LETTER d
#define T double
#define R double
#define IS_COMPLEX 0
#include "libraries/sparse/rocsparse/typed/all.inc"

#undef LETTER
#undef T
#undef R
#undef IS_COMPLEX
#define LETTER c
#define T rocsparse_float_complex
#define R float
#define IS_COMPLEX 1
#include "libraries/sparse/rocsparse/typed/all.inc"

#undef LETTER
#undef T
#undef R
#undef IS_COMPLEX
#define LETTER z
#define T rocsparse_double_complex
#define R double
#define IS_COMPLEX 1
#include "libraries/sparse/rocsparse/typed/all.inc"
// NOLINTEND(readability-duplicate-include)
