// Lets a table of signatures serve both to declare functions and to define them. A table gives the parameters as a
// sequence of pairs, such as (int, n)(float*, x). This header is also valid C.
#pragma once

// Expands the pairs to ", int n, float* x". Two macros take turns, since a macro cannot expand to a call of itself.
#define __HEDDLE_PARAMETERS(pairs) __HEDDLE_END_PAIRS(__HEDDLE_PARAMETER_A pairs)
#define __HEDDLE_PARAMETER_A(type, name) , type name __HEDDLE_PARAMETER_B
#define __HEDDLE_PARAMETER_B(type, name) , type name __HEDDLE_PARAMETER_A
#define __HEDDLE_PARAMETER_A_END
#define __HEDDLE_PARAMETER_B_END

// Removes the macro's name that is left over after the last pair.
#define __HEDDLE_END_PAIRS(...) __HEDDLE_PASTE_END(__VA_ARGS__)
#define __HEDDLE_PASTE_END(...) __VA_ARGS__##_END
