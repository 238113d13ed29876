// Calls a function whose signature is known only at run time.
#pragma once

#include <array>
#include <tuple>

namespace heddle::blas {

/// Calls a C or Fortran function that takes only integers and pointers. On Linux's 64-bit ABIs each such argument takes
/// one register or stack word, and a function ignores any surplus arguments.
template <class Result, class Word, size_t Count>
Result call_with_words(void* function, const std::array<Word, Count>& words) {
  static_assert(sizeof(Word) == sizeof(void*));
  const auto call = [&](auto... word) __attribute__((no_sanitize("function"))) {
    return reinterpret_cast<Result (*)(decltype(word)...)>(function)(word...);
  };
  return std::apply(call, words);
}

}  // namespace heddle::blas
