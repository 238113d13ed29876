// Defines the older interface in each of its four precisions. TYPED adds the precision's letter to a name, T is the
// type of the values, and R is that of their real parts.
#include "libraries/sparse/hipsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::hip;

// These many functions only pass arguments on, and optimising them would double the library's build time.
#pragma clang optimize off

#define TYPED(name) JOIN(LETTER, name)
#define JOIN(letter, name) JOIN_EXPANDED(letter, name)
#define JOIN_EXPANDED(letter, name) hipsparse##letter##name

// NOLINTBEGIN(readability-duplicate-include)
#define LETTER S
#define T float
#define R float
#define IS_COMPLEX 0
#include "libraries/sparse/hipsparse/typed/all.inc"

#undef LETTER
#undef T
#undef R
#undef IS_COMPLEX
#define LETTER D
#define T double
#define R double
#define IS_COMPLEX 0
#include "libraries/sparse/hipsparse/typed/all.inc"

#undef LETTER
#undef T
#undef R
#undef IS_COMPLEX
#define LETTER C
#define T hipComplex
#define R float
#define IS_COMPLEX 1
#include "libraries/sparse/hipsparse/typed/all.inc"

#undef LETTER
#undef T
#undef R
#undef IS_COMPLEX
#define LETTER Z
#define T hipDoubleComplex
#define R double
#define IS_COMPLEX 1
#include "libraries/sparse/hipsparse/typed/all.inc"
// NOLINTEND(readability-duplicate-include)
