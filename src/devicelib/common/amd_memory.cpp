// AMD's builtins for atomics, buffers, and loads that go to shared memory or transpose.
#include <heddle/service_primitives.h>

#include "devicelib/common/amd.h"

namespace heddle::devicelib {
namespace {

/// AMD's scopes are "singlethread", "wavefront", "workgroup", "agent", and "" or "one-as" for the system.
int scope_named(const char* name) {
  if (*name == 's' || *name == 'w') return __heddle_scope_block;
  return *name == 'a' ? __heddle_scope_device : __heddle_scope_system;
}

float update(int operation, void* address, float value) {
  return __heddle_atomic_f32(operation, address, value, __ATOMIC_RELAXED, __heddle_scope_device);
}

double update(int operation, void* address, double value) {
  return __heddle_atomic_f64(operation, address, value, __ATOMIC_RELAXED, __heddle_scope_device);
}

int update(int operation, void* address, int value) {
  return static_cast<int>(__heddle_atomic_u32(operation, address, value, __ATOMIC_RELAXED, __heddle_scope_device));
}

template <class T>
Vector<T, 2> update(int /*is_always_addition*/, void* address, Vector<T, 2> value) {
  uint32_t seen = 0;
  uint32_t expected = 0;
  do {
    expected = seen;
    const auto old = __builtin_bit_cast(Vector<T, 2>, expected);
    const Vector<T, 2> sum = {narrow<T>(widen(old[0]) + widen(value[0])), narrow<T>(widen(old[1]) + widen(value[1]))};
    seen =
        __heddle_compare_swap_u32(address, expected, bit_cast<uint32_t>(sum), __ATOMIC_RELAXED, __heddle_scope_device);
  } while (seen != expected);
  return bit_cast<Vector<T, 2>>(seen);
}

/// Adds `step` for each active lane, and gives all of them the old value.
int count_lanes(void* counter, int step) {
  const int total = step * __builtin_popcountll(active_lanes());
  const unsigned leader = first_active_lane();
  return from_lane(__heddle_lane_id() == leader ? update(__heddle_atomic_add, counter, total) : 0, leader);
}

/// A buffer's descriptor has a 48-bit address, a 14-bit stride, the number of records, and flags. With no stride, a
/// record is a byte.
using Buffer = Vector<uint32_t, 4>;

char* address_in(Buffer buffer, uint64_t offset) {
  return reinterpret_cast<char*>(uint64_t{buffer[1] & 0xffff} << 32 | buffer[0]) + offset;
}

// A load beyond the buffer's end gives 0, and a store does nothing. Each word is checked by itself. As on AMD's GPUs,
// the warp's offset is added after the check.
bool holds(Buffer buffer, uint64_t offset, unsigned bytes) { return offset + bytes <= buffer[2]; }

// Buffers need no alignment.
template <class T>
struct [[gnu::packed, gnu::may_alias]] Unaligned {
  T value;
};

template <class T>
T load(Buffer buffer, uint64_t offset, uint32_t warp_offset) {
  if (!holds(buffer, offset, sizeof(T))) return 0;
  return reinterpret_cast<Unaligned<T>*>(address_in(buffer, offset + warp_offset))->value;
}

template <class T>
void store(T value, Buffer buffer, uint64_t offset, uint32_t warp_offset) {
  if (holds(buffer, offset, sizeof(T)))
    reinterpret_cast<Unaligned<T>*>(address_in(buffer, offset + warp_offset))->value = value;
}

/// Copies `size` bytes for each lane, which `load_at(offset, type)` reads, to consecutive places in shared memory. The
/// places are 4 or 16 bytes apart, and start at the first active lane's `shared`.
template <class Load>
void copy_to_shared(char* shared, unsigned size, Load load_at) {
  const auto own = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(shared));
  shared += static_cast<int>(from_lane(own, first_active_lane()) - own);
  auto* words = reinterpret_cast<Unaligned<uint32_t>*>(shared) + __heddle_lane_id() * (size <= 4 ? 1 : 4);
  words[0].value = size == 1 ? load_at(0, uint8_t{}) : size == 2 ? load_at(0, uint16_t{}) : load_at(0, 0U);
#pragma unroll
  for (unsigned word = 1; word < 4; ++word) {
    if (4 * word < size) words[word].value = load_at(4 * word, 0U);
  }
}

/// Each group of `kLanes` lanes loads a matrix that has `kLanes` columns, row after row. Each lane then gets a column.
template <unsigned kLanes, unsigned kBits, class T>
T load_transposed(const void* address) {
  constexpr unsigned kWords = sizeof(T) / 4;
  constexpr unsigned kElements = 32 * kWords / kBits;
  using Words = Vector<uint32_t, kWords>;
  const Words loaded = static_cast<const Unaligned<Words>*>(address)->value;
  const unsigned column = __heddle_lane_id() % kLanes;
  const unsigned first_bit = column % kElements * kBits;
  Words result = 0;
#pragma unroll
  for (unsigned row = 0; row < kElements; ++row) {
    const Words source = from_lane(loaded, __heddle_lane_id() - column + (row * kLanes + column) / kElements);
    result[row * kBits / 32] |= (source[first_bit / 32] >> first_bit % 32 & ((1U << kBits) - 1)) << row * kBits % 32;
  }
  return bit_cast<T>(result);
}

template <class Update>
uint64_t update_u64(void* address, int order, const char* scope, Update next) {
  uint64_t seen = 0;
  uint64_t expected = 0;
  do {
    expected = seen;
    seen = __heddle_compare_swap_u64(address, expected, next(expected), order, scope_named(scope));
  } while (seen != expected);
  return seen;
}

}  // namespace

extern "C" {

bool BUILTIN(is_shared)(const void* address) { return __heddle_space_of(address) == __heddle_space_shared; }
bool BUILTIN(is_private)(const void* address) { return __heddle_space_of(address) == __heddle_space_private; }

void BUILTIN(fence)(int order, const char* scope) { __heddle_fence(order, scope_named(scope)); }

unsigned BUILTIN(atomic_inc32)(void* address, unsigned limit, int order, const char* scope) {
  return __heddle_atomic_u32(__heddle_atomic_increment, address, limit, order, scope_named(scope));
}
unsigned BUILTIN(atomic_dec32)(void* address, unsigned limit, int order, const char* scope) {
  return __heddle_atomic_u32(__heddle_atomic_decrement, address, limit, order, scope_named(scope));
}
uint64_t BUILTIN(atomic_inc64)(void* address, uint64_t limit, int order, const char* scope) {
  return update_u64(address, order, scope, [=](uint64_t old) { return old >= limit ? 0 : old + 1; });
}
uint64_t BUILTIN(atomic_dec64)(void* address, uint64_t limit, int order, const char* scope) {
  return update_u64(address, order, scope, [=](uint64_t old) { return old == 0 || old > limit ? limit : old - 1; });
}

using Halves = Vector<half, 2>;
using Bfloats = Vector<short, 2>;

#define DEFINE_ATOMIC(name, T, operation) \
  T BUILTIN(name)(void* address, T value) { return update(__heddle_atomic_##operation, address, value); }
#define DEFINE_ADDITIONS(space)                         \
  DEFINE_ATOMIC(space##_atomic_fadd_f32, float, add)    \
  DEFINE_ATOMIC(space##_atomic_fadd_f64, double, add)   \
  DEFINE_ATOMIC(space##_atomic_fadd_v2f16, Halves, add) \
  DEFINE_ATOMIC(space##_atomic_fadd_v2bf16, Bfloats, add)
DEFINE_ADDITIONS(global)
DEFINE_ADDITIONS(flat)
DEFINE_ADDITIONS(ds)
DEFINE_ATOMIC(global_atomic_fmin_f64, double, min)
DEFINE_ATOMIC(global_atomic_fmax_f64, double, max)
DEFINE_ATOMIC(flat_atomic_fmin_f64, double, min)
DEFINE_ATOMIC(flat_atomic_fmax_f64, double, max)

void __ockl_atomic_add_noret_f32(float* address, float value) { update(__heddle_atomic_add, address, value); }

#define DEFINE_SHARED_ATOMIC(operation)                                                                   \
  float BUILTIN(ds_f##operation##f)(void* address, float value, int order, int /*scope*/, bool) {         \
    return __heddle_atomic_f32(__heddle_atomic_##operation, address, value, order, __heddle_scope_block); \
  }
DEFINE_SHARED_ATOMIC(add)
DEFINE_SHARED_ATOMIC(min)
DEFINE_SHARED_ATOMIC(max)

int BUILTIN(ds_append)(void* counter) { return count_lanes(counter, 1); }
int BUILTIN(ds_consume)(void* counter) { return count_lanes(counter, -1); }

Buffer BUILTIN(make_buffer_rsrc)(void* base, uint16_t stride, int64_t records, uint32_t flags) {
  const auto address = reinterpret_cast<uint64_t>(base);
  return {static_cast<uint32_t>(address), static_cast<uint32_t>(address >> 32 & 0xffff) | uint32_t{stride} << 16,
          static_cast<uint32_t>(records), flags};
}

// The last argument of each says how to use the caches.
#define DEFINE_BUFFER_NUMBER(bits)                                                                                   \
  uint##bits##_t BUILTIN(raw_buffer_load_b##bits)(Buffer buffer, uint32_t offset, uint32_t warp_offset, int) {       \
    return load<uint##bits##_t>(buffer, offset, warp_offset);                                                        \
  }                                                                                                                  \
  void BUILTIN(raw_buffer_store_b##bits)(uint##bits##_t value, Buffer buffer, uint32_t offset, uint32_t warp_offset, \
                                         int) {                                                                      \
    store(value, buffer, offset, warp_offset);                                                                       \
  }
DEFINE_BUFFER_NUMBER(8)
DEFINE_BUFFER_NUMBER(16)
DEFINE_BUFFER_NUMBER(32)

#define DEFINE_BUFFER_WORDS(bits)                                                                                    \
  Vector<uint32_t, bits / 32> BUILTIN(raw_buffer_load_b##bits)(Buffer buffer, uint32_t offset, uint32_t warp_offset, \
                                                               int) {                                                \
    Vector<uint32_t, bits / 32> words = 0;                                                                           \
    _Pragma("unroll") for (uint64_t word = 0; word < bits / 32; ++word) words[word] =                                \
        load<uint32_t>(buffer, offset + 4 * word, warp_offset);                                                      \
    return words;                                                                                                    \
  }                                                                                                                  \
  void BUILTIN(raw_buffer_store_b##bits)(Vector<uint32_t, bits / 32> words, Buffer buffer, uint32_t offset,          \
                                         uint32_t warp_offset, int) {                                                \
    _Pragma("unroll") for (uint64_t word = 0; word < bits / 32; ++word)                                              \
        store<uint32_t>(words[word], buffer, offset + 4 * word, warp_offset);                                        \
  }
DEFINE_BUFFER_WORDS(64)
DEFINE_BUFFER_WORDS(96)
DEFINE_BUFFER_WORDS(128)

#define DEFINE_BUFFER_ATOMIC(name, T, operation)                                                                \
  T BUILTIN(raw_ptr_buffer_atomic_##name)(T value, Buffer buffer, uint32_t offset, uint32_t warp_offset, int) { \
    if (!holds(buffer, offset, sizeof(T))) return T{};                                                          \
    return update(__heddle_atomic_##operation, address_in(buffer, uint64_t{offset} + warp_offset), value);      \
  }
DEFINE_BUFFER_ATOMIC(add_i32, int, add)
DEFINE_BUFFER_ATOMIC(fadd_f32, float, add)
DEFINE_BUFFER_ATOMIC(fadd_f64, double, add)
DEFINE_BUFFER_ATOMIC(fadd_v2f16, Halves, add)
DEFINE_BUFFER_ATOMIC(fmin_f32, float, min)
DEFINE_BUFFER_ATOMIC(fmax_f32, float, max)
DEFINE_BUFFER_ATOMIC(fmin_f64, double, min)
DEFINE_BUFFER_ATOMIC(fmax_f64, double, max)

// In these, `shift` is added to both addresses.
void BUILTIN(load_to_lds)(const char* global, char* shared, unsigned size, int shift, unsigned) {
  copy_to_shared(shared + shift, size, [=]<class T>(unsigned offset, T) {
    return reinterpret_cast<const Unaligned<T>*>(global + shift + offset)->value;
  });
}

void BUILTIN(global_load_lds)(const char* global, char* shared, unsigned size, int shift, unsigned policy) {
  BUILTIN(load_to_lds)(global, shared, size, shift, policy);
}

void BUILTIN(raw_ptr_buffer_load_lds)(Buffer buffer, char* shared, unsigned size, uint32_t lane_offset,
                                      uint32_t warp_offset, uint32_t shift, int) {
  copy_to_shared(shared + shift, size, [=]<class T>(uint64_t offset, T) {
    return load<T>(buffer, offset + lane_offset + shift, warp_offset);
  });
}

#define DEFINE_TRANSPOSED(name, lanes, bits, ...) \
  __VA_ARGS__ BUILTIN(name)(const void* address) { return load_transposed<lanes, bits, __VA_ARGS__>(address); }
DEFINE_TRANSPOSED(ds_read_tr4_b64_v2i32, 16, 4, Vector<int, 2>)
DEFINE_TRANSPOSED(ds_read_tr8_b64_v2i32, 16, 8, Vector<int, 2>)
DEFINE_TRANSPOSED(ds_read_tr16_b64_v4i16, 16, 16, Vector<short, 4>)
DEFINE_TRANSPOSED(ds_read_tr16_b64_v4f16, 16, 16, Vector<half, 4>)
DEFINE_TRANSPOSED(ds_read_tr16_b64_v4bf16, 16, 16, Vector<__bf16, 4>)
DEFINE_TRANSPOSED(global_load_tr_b128_v8i16, 8, 16, Vector<short, 8>)
DEFINE_TRANSPOSED(global_load_tr_b128_v8f16, 8, 16, Vector<half, 8>)
DEFINE_TRANSPOSED(global_load_tr_b128_v8bf16, 8, 16, Vector<__bf16, 8>)
}

}  // namespace heddle::devicelib
