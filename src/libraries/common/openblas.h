// BLAS and LAPACK on a CPU. All libraries share one private copy of OpenBLAS, which runs on HEDDLE_THREADS threads.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <tuple>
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

template <class T, class Signature>
class Function;

/// A Fortran function in precision T. Write its signature with plain values for what it only reads, such as
/// `void(char, int, T*, int, int*)` for potrf. A call passes those by address, and adds the length of each char.
template <class T, class Result, class... Parameters>
class Function<T, Result(Parameters...)> {
 public:
  /// The second pattern, if there is one, is for the complex precisions: {"?orgqr_", "?ungqr_"}.
  constexpr Function(const char* pattern, const char* complex_pattern = nullptr)
      : pattern_(kIsComplex<T> && complex_pattern != nullptr ? complex_pattern : pattern) {}

  Result operator()(Parameters... arguments) const {
    return call(std::make_index_sequence<(std::is_same_v<Parameters, char> + ... + 0)>(), by_address(arguments)...);
  }

 private:
  template <class Argument>
  static auto by_address(Argument& argument) {
    if constexpr (std::is_pointer_v<Argument>) {
      return argument;
    } else {
      return &argument;
    }
  }

  template <size_t... kLetters, class... Pointers>
  [[clang::no_sanitize("function")]] Result call(std::index_sequence<kLetters...>, Pointers... pointers) const {
    void* address = address_.load(std::memory_order_acquire);
    if (address == nullptr) address_ = address = find(pattern_, type_of<T>());
    return reinterpret_cast<Result (*)(Pointers..., decltype(kLetters)...)>(address)(pointers...,
                                                                                     (kLetters * 0 + 1)...);
  }

  const char* pattern_;
  mutable std::atomic<void*> address_ = nullptr;
};

/// Calls `body` for each item of a batch, each of which takes about `operations` multiplications. Many or small items
/// are spread over the threads, and OpenBLAS then runs each on one. A few large ones run in turn, each on all threads.
void for_each_item(int64_t count, double operations, const std::function<void(int64_t item)>& body);

}  // namespace heddle::libraries::openblas
