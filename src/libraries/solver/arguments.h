// For a front's table of entry points, in which each parameter has the name of a member of the front's Call.
#pragma once

#include <heddle/parameter_list.h>

#include <string_view>

#include "libraries/solver/problem.h"

// Copies each parameter in the pairs to that member of `call`.
#define HEDDLE_STORE_ARGUMENTS(pairs) __HEDDLE_END_PAIRS(HEDDLE_STORE_A pairs)
#define HEDDLE_STORE_A(type, name) call.name = (name), HEDDLE_STORE_B
#define HEDDLE_STORE_B(type, name) call.name = (name), HEDDLE_STORE_A
#define HEDDLE_STORE_A_END void()
#define HEDDLE_STORE_B_END void()

namespace heddle::solver {

/// A parameter that only some routines have. Unlike std::optional, it costs little to compile in a thousand functions.
template <class T>
struct Given {
  Given& operator=(T argument) {
    value = argument;
    is_given = true;
    return *this;
  }

  explicit operator bool() const { return is_given; }

  T value{};
  bool is_given = false;
};

/// Translates a vendor's enumerator to LAPACK's letter, or refuses it. `first` is the enumerator for letters[0].
inline void translate(const Given<int>& option, int first, std::string_view letters, char& letter) {
  if (option) letter = letters[libraries::index_in(option.value, first, first + int(letters.size()) - 1)];
}

}  // namespace heddle::solver
