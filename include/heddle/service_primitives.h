// Primitives for the services that a kernel needs from its device: clocks, sleeping and aborting. Each target's part of
// the device library defines them, and like those of primitives.h they never change.
//
// A target also supplies `vprintf` (with CUDA's packed arguments), `malloc` and `free`, under their C names.
#pragma once

#include <heddle/primitives.h>

// Ticks at the clock rate that the device reports. Only differences within one thread mean anything.
HEDDLE_PRIMITIVE unsigned long long __heddle_clock();

// Nanoseconds, the same for the whole device.
HEDDLE_PRIMITIVE unsigned long long __heddle_wall_clock();

// A hint that the thread has nothing to do for about this long. It may return at once.
HEDDLE_PRIMITIVE void __heddle_sleep(unsigned nanoseconds);

// Which memory an address lies in. Constants count as global.
enum __heddle_space { __heddle_space_global, __heddle_space_shared, __heddle_space_private };
HEDDLE_PRIMITIVE int __heddle_space_of(const void* address);

// Both fail the launch. __heddle_assert_fail first prints the message of a failed assert.
HEDDLE_PRIMITIVE __attribute__((noreturn)) void __heddle_abort();
HEDDLE_PRIMITIVE __attribute__((noreturn)) void __heddle_assert_fail(const char* condition, const char* file,
                                                                     unsigned line, const char* function);
