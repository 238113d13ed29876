// HIP's atomic functions. All have relaxed order, and device scope unless their name ends in _block or _system.
#pragma once

#include <heddle/primitives.h>
#include <heddle/qualifiers.h>
#include <heddle/rounding.h>

#define HEDDLE_IN_EVERY_SCOPE(DEFINE, name, ...)          \
  DEFINE(name, __heddle_scope_device, __VA_ARGS__)        \
  DEFINE(name##_block, __heddle_scope_block, __VA_ARGS__) \
  DEFINE(name##_system, __heddle_scope_system, __VA_ARGS__)

#define HEDDLE_ATOMIC(name, scope, operation, T, kind)                                                 \
  HEDDLE_DEVICE T name(T* address, T value) {                                                          \
    return static_cast<T>(__heddle_atomic_##kind(operation, address, value, __ATOMIC_RELAXED, scope)); \
  }

#define HEDDLE_COMPARE_SWAP(name, scope, T, Bits, kind)                                                            \
  HEDDLE_DEVICE T name(T* address, T expected, T desired) {                                                        \
    return __heddle::bit_cast<T>(__heddle_compare_swap_##kind(                                                     \
        address, __heddle::bit_cast<Bits>(expected), __heddle::bit_cast<Bits>(desired), __ATOMIC_RELAXED, scope)); \
  }

#define HEDDLE_ARITHMETIC_ATOMICS(T, kind, minimum, maximum)                          \
  HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicAdd, __heddle_atomic_add, T, kind)       \
  HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicSub, __heddle_atomic_sub, T, kind)       \
  HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicExch, __heddle_atomic_exchange, T, kind) \
  HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicMin, minimum, T, kind)                   \
  HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicMax, maximum, T, kind)

#define HEDDLE_INTEGER_ATOMICS(T, kind, minimum, maximum)                       \
  HEDDLE_ARITHMETIC_ATOMICS(T, kind, minimum, maximum)                          \
  HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicAnd, __heddle_atomic_and, T, kind) \
  HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicOr, __heddle_atomic_or, T, kind)   \
  HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicXor, __heddle_atomic_xor, T, kind)

// The safe and unsafe forms differ only on AMD's hardware.
#define HEDDLE_REAL_ATOMICS(T, kind)                                                  \
  HEDDLE_ARITHMETIC_ATOMICS(T, kind, __heddle_atomic_min, __heddle_atomic_max)        \
  HEDDLE_ATOMIC(safeAtomicAdd, __heddle_scope_device, __heddle_atomic_add, T, kind)   \
  HEDDLE_ATOMIC(safeAtomicMin, __heddle_scope_device, __heddle_atomic_min, T, kind)   \
  HEDDLE_ATOMIC(safeAtomicMax, __heddle_scope_device, __heddle_atomic_max, T, kind)   \
  HEDDLE_ATOMIC(unsafeAtomicAdd, __heddle_scope_device, __heddle_atomic_add, T, kind) \
  HEDDLE_ATOMIC(unsafeAtomicMin, __heddle_scope_device, __heddle_atomic_min, T, kind) \
  HEDDLE_ATOMIC(unsafeAtomicMax, __heddle_scope_device, __heddle_atomic_max, T, kind)

HEDDLE_INTEGER_ATOMICS(int, u32, __heddle_atomic_min, __heddle_atomic_max)
HEDDLE_INTEGER_ATOMICS(unsigned, u32, __heddle_atomic_unsigned_min, __heddle_atomic_unsigned_max)
HEDDLE_INTEGER_ATOMICS(unsigned long, u64, __heddle_atomic_unsigned_min, __heddle_atomic_unsigned_max)
HEDDLE_INTEGER_ATOMICS(unsigned long long, u64, __heddle_atomic_unsigned_min, __heddle_atomic_unsigned_max)
HEDDLE_REAL_ATOMICS(float, f32)
HEDDLE_REAL_ATOMICS(double, f64)

// ROCm has only these two for signed 64-bit integers. Programs define the others themselves, so more would clash.
HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicMin, __heddle_atomic_min, long long, u64)
HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicMax, __heddle_atomic_max, long long, u64)

HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicInc, __heddle_atomic_increment, unsigned, u32)
HEDDLE_IN_EVERY_SCOPE(HEDDLE_ATOMIC, atomicDec, __heddle_atomic_decrement, unsigned, u32)

HEDDLE_IN_EVERY_SCOPE(HEDDLE_COMPARE_SWAP, atomicCAS, unsigned short, unsigned short, u16)
HEDDLE_IN_EVERY_SCOPE(HEDDLE_COMPARE_SWAP, atomicCAS, int, unsigned, u32)
HEDDLE_IN_EVERY_SCOPE(HEDDLE_COMPARE_SWAP, atomicCAS, unsigned, unsigned, u32)
HEDDLE_IN_EVERY_SCOPE(HEDDLE_COMPARE_SWAP, atomicCAS, float, unsigned, u32)
HEDDLE_IN_EVERY_SCOPE(HEDDLE_COMPARE_SWAP, atomicCAS, unsigned long, unsigned long long, u64)
HEDDLE_IN_EVERY_SCOPE(HEDDLE_COMPARE_SWAP, atomicCAS, unsigned long long, unsigned long long, u64)
HEDDLE_IN_EVERY_SCOPE(HEDDLE_COMPARE_SWAP, atomicCAS, double, unsigned long long, u64)

HEDDLE_DEVICE void atomicAddNoRet(float* address, float value) { atomicAdd(address, value); }

#undef HEDDLE_REAL_ATOMICS
#undef HEDDLE_INTEGER_ATOMICS
#undef HEDDLE_ARITHMETIC_ATOMICS
#undef HEDDLE_COMPARE_SWAP
#undef HEDDLE_ATOMIC
#undef HEDDLE_IN_EVERY_SCOPE
