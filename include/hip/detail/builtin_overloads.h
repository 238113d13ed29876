// AMD's builtins that have more than one signature. Heddle's clang plug-in declares the basic form of every builtin,
// and the device library defines it.
#pragma once

#include <heddle/qualifiers.h>

#ifndef __HEDDLE_NATIVE_BUILTINS__  // Defined for clangd and clang-tidy, which have clang's own.

// Makes __has_builtin true for the builtins that the chip has.
#pragma heddle_amd_builtins

// The last arguments limit the fence to some address spaces. A fence for all of them does as well.
HEDDLE_DEVICE void __builtin_amdgcn_fence(unsigned order, const char* scope, const char*, const char* = "") {
  __builtin_amdgcn_fence(order, scope);
}

namespace __heddle {

// Applies `move(old, value)`, which works on 32-bit words, to numbers of up to 64 bits.
template <class T, class Move>
HEDDLE_DEVICE T move_by_words(T old, T value, Move move) {
  static_assert(sizeof(T) <= 8, "this builtin moves at most 64 bits");
  int olds[2] = {};
  int words[2] = {};
  __builtin_memcpy(olds, &old, sizeof(T));
  __builtin_memcpy(words, &value, sizeof(T));
  words[0] = move(olds[0], words[0]);
  if (sizeof(T) > 4) words[1] = move(olds[1], words[1]);
  __builtin_memcpy(&value, words, sizeof(T));
  return value;
}

}  // namespace __heddle

template <class T, class U>
HEDDLE_DEVICE T __builtin_amdgcn_update_dpp(T old, U value, int control, int rows, int banks, bool zero_if_none) {
  return __heddle::move_by_words<T>(old, value, [=](int old_word, int word) {
    return __builtin_amdgcn_update_dpp(old_word, word, control, rows, banks, zero_if_none);
  });
}

template <class T>
HEDDLE_DEVICE T __builtin_amdgcn_mov_dpp(T value, int control, int rows, int banks, bool zero_if_none) {
  return __builtin_amdgcn_update_dpp(T(), value, control, rows, banks, zero_if_none);
}

template <class T>
HEDDLE_DEVICE T __builtin_amdgcn_mov_dpp8(T value, unsigned selectors) {
  return __heddle::move_by_words<T>(T(), value,
                                    [=](int, unsigned word) { return __builtin_amdgcn_mov_dpp8(word, selectors); });
}

#endif
