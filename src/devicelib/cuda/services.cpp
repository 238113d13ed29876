// The service primitives on an NVIDIA GPU. The driver provides malloc and free, and print.cpp takes the place of
// its vprintf and __assertfail.
#include <heddle/service_primitives.h>

extern "C" {

void __assertfail(const char* condition, const char* file, unsigned line, const char* function,
                  unsigned long character_bytes);

unsigned long long __heddle_clock() { return __nvvm_read_ptx_sreg_clock64(); }
unsigned long long __heddle_wall_clock() { return __nvvm_read_ptx_sreg_globaltimer(); }
void __heddle_sleep(unsigned nanoseconds) { __nvvm_nanosleep(nanoseconds); }

int __heddle_space_of(const void* address) {
  if (__nvvm_isspacep_shared(address)) return __heddle_space_shared;
  return __nvvm_isspacep_local(address) ? __heddle_space_private : __heddle_space_global;
}

void __heddle_abort() { __builtin_trap(); }

void __heddle_assert_fail(const char* condition, const char* file, unsigned line, const char* function) {
  __assertfail(condition, file, line, function, sizeof(char));
  __builtin_trap();
}
}
