#pragma once

#include <array>
#include <tuple>

namespace heddle::blas {

/// Calls a C or Fortran function that takes only integers and pointers. On Linux's 64-bit ABIs each has a word of its
/// own, and a function ignores those beyond its last.
template <class Result, class Word, size_t Count>
Result call_with_words(void* function, const std::array<Word, Count>& words) {
  static_assert(sizeof(Word) == sizeof(void*));
  const auto call = [&](auto... word) __attribute__((no_sanitize("function"))) {
    return reinterpret_cast<Result (*)(decltype(word)...)>(function)(word...);
  };
  return std::apply(call, words);
}

}  // namespace heddle::blas
