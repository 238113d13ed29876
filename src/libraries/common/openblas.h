// BLAS and LAPACK on a CPU. All libraries share one private copy of OpenBLAS, which runs on HEDDLE_THREADS threads.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>

#include "libraries/common/elements.h"

namespace heddle::libraries::openblas {

/// Loads OpenBLAS at the first call. Throws not_found if it is not installed.
void load();

/// OpenBLAS takes sizes as ints. Call this before submitting, so that a larger size is refused as not_supported.
inline int to_int(int64_t size) {
  need(std::in_range<int>(size), Cause::not_supported);
  return static_cast<int>(size);
}

/// Looks up a function for one of the four precisions. In `pattern`, ? stands for the precision's letter (s, d, c or
/// z). # stands for the real precision's letter in a complex routine, and for nothing in a real one. So "#?nrm2_" is
/// snrm2_ for float and scnrm2_ for Complex. Throws not_found.
void* find(const char* pattern, hipDataType precision);

/// A function in each of the four precisions, which is looked up at its first use.
class Symbol {
 public:
  /// The second pattern, if there is one, is for the complex precisions: {"?orgqr_", "?ungqr_"}.
  constexpr Symbol(const char* pattern, const char* complex_pattern = nullptr)
      : patterns_{pattern, complex_pattern != nullptr ? complex_pattern : pattern} {}

  void* in(hipDataType precision) const;

 private:
  const char* patterns_[2];
  mutable std::atomic<void*> addresses_[4] = {};
};

template <class Argument>
auto by_address(Argument& argument) {
  if constexpr (std::is_pointer_v<Argument>) {
    return argument;
  } else {
    return &argument;
  }
}

template <class Result, size_t... kLetters, class... Pointers>
[[clang::no_sanitize("function")]] Result call_with_lengths(void* function, std::index_sequence<kLetters...>,
                                                            Pointers... pointers) {
  return reinterpret_cast<Result (*)(Pointers..., decltype(kLetters)...)>(function)(pointers..., (kLetters * 0 + 1)...);
}

/// Calls a Fortran function. It passes what is not a pointer by address, and adds the length of each char.
template <class Result = void, class... Arguments>
Result call(void* function, Arguments... arguments) {
  constexpr size_t kLetters = (std::is_same_v<Arguments, char> + ... + 0);
  return call_with_lengths<Result>(function, std::make_index_sequence<kLetters>(), by_address(arguments)...);
}

template <class T, class Signature>
class Function;

/// A Fortran function in precision T. Write its signature with plain values for what it only reads, such as
/// `void(char, int, T*, int, int*)` for potrf.
template <class T, class Result, class... Parameters>
class Function<T, Result(Parameters...)> : Symbol {
 public:
  using Symbol::Symbol;

  Result operator()(Parameters... arguments) const { return call<Result>(in(type_of<T>()), arguments...); }
};

/// Calls `body` for each item of a batch, each of which takes about `operations` multiplications. Many or small items
/// are spread over the threads, and OpenBLAS then runs each on one. A few large ones run in turn, each on all threads.
void for_each_item(int64_t count, double operations, const std::function<void(int64_t item)>& body);

}  // namespace heddle::libraries::openblas
