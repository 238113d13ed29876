// The C++ ABI's placeholders for pure and deleted virtual functions, and other functions that builtins and libstdc++
// call.
#include <heddle/service_primitives.h>

extern "C" {
void __cxa_pure_virtual() { __heddle_abort(); }
void __cxa_deleted_virtual() { __heddle_abort(); }
void abort() { __heddle_abort(); }
}

// Clang calls this when it does not know an object's alignment. C++ cannot define a builtin's name, hence the asm
// label.
bool is_lock_free(unsigned long bytes, const void* address) asm("__atomic_is_lock_free");
bool is_lock_free(unsigned long bytes, const void* address) {
  return __builtin_popcountl(bytes) == 1 && bytes <= 8 && reinterpret_cast<unsigned long>(address) % bytes == 0;
}

namespace std {

// With _GLIBCXX_ASSERTIONS, libstdc++'s headers call this in a SYCL kernel. For HIP, clang's headers define it. Only
// `function` is given for undefined behaviour such as std::unreachable.
// NOLINTNEXTLINE(bugprone-std-namespace-modification): this stands in for a part of the standard library.
void __glibcxx_assert_fail(const char* file, int line, const char* function, const char* condition) {
  __heddle_assert_fail(condition != nullptr ? condition : "the behaviour is defined",
                       file != nullptr ? file : "libstdc++", line, function != nullptr ? function : "");
}

}  // namespace std
