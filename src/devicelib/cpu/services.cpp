// The service primitives on a CPU, which call the runtime (abi/cpu_kernel.h).
#include <heddle/service_primitives.h>

#include "abi/cpu_kernel.h"

extern "C" {

unsigned long long __heddle_clock() { return heddle_cpu_clock(); }
unsigned long long __heddle_wall_clock() { return heddle_cpu_clock(); }

// The compiler already makes a waiting loop yield, and a real sleep would hold up the rest of the block.
void __heddle_sleep(unsigned /*nanoseconds*/) {}

int __heddle_space_of(const void* address) { return heddle_cpu_space_of(address); }

void __heddle_abort() { heddle_cpu_abort(nullptr); }

void __heddle_assert_fail(const char* condition, const char* file, unsigned line, const char* function) {
  heddle_cpu_assert_fail(condition, file, line, function);
}

int vprintf(const char* format, const void* arguments) { return heddle_cpu_print(format, arguments); }
void* malloc(size_t bytes) { return heddle_cpu_malloc(bytes); }
void free(void* address) { heddle_cpu_free(address); }
}
