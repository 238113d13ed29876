// What the C++ ABI puts in a virtual table in place of a function that must not be called, and what builtins call.
#include <heddle/service_primitives.h>

extern "C" {
void __cxa_pure_virtual() { __heddle_abort(); }
void __cxa_deleted_virtual() { __heddle_abort(); }
void abort() { __heddle_abort(); }
}

// Clang asks this when it does not know an object's alignment. Its name is a builtin's, which C++ cannot define.
bool is_lock_free(unsigned long bytes, const void* address) asm("__atomic_is_lock_free");
bool is_lock_free(unsigned long bytes, const void* address) {
  return __builtin_popcountl(bytes) == 1 && bytes <= 8 && reinterpret_cast<unsigned long>(address) % bytes == 0;
}
