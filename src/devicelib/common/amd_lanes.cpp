// AMD's builtins that move data between lanes, vote and reduce. A row is 16 lanes.
#include <heddle/service_primitives.h>

#include "devicelib/common/amd.h"

namespace heddle::devicelib {
namespace {

int own_lane() { return static_cast<int>(__heddle_lane_id()); }
uint64_t lanes_below() { return (uint64_t{1} << own_lane()) - 1; }

int within_quad(int lane, int selectors) { return (lane & ~3) | (selectors >> 2 * (lane & 3) & 3); }

/// The lane that `lane` reads under a DPP (data-parallel primitives) control word, or -1 for none.
int dpp_source(int lane, int control) {
  const int size = static_cast<int>(__heddle_warp_size());
  const int row = lane & ~15;
  const int column = lane & 15;
  const int count = control & 15;
  if (control < 0x100) return within_quad(lane, control);
  if (control < 0x110) return column + count < 16 ? lane + count : -1;
  if (control < 0x120) return column >= count ? lane - count : -1;
  if (control < 0x130) return row | ((column - count) & 15);
  if (control == 0x130) return lane + 1 < size ? lane + 1 : -1;
  if (control == 0x134) return (lane + 1) % size;
  if (control == 0x138) return lane - 1;
  if (control == 0x13c) return (lane + size - 1) % size;
  if (control == 0x140) return lane ^ 15;
  if (control == 0x141) return lane ^ 7;
  if (control == 0x142) return row - 1;
  if (control == 0x143) return lane >= 32 ? 31 : -1;
  if (control >> 4 == 0x15) return row | count;
  if (control >> 4 == 0x16) return lane ^ count;
  __heddle_assert_fail("the control word is known", "AMD's builtins", 0, "dpp");
}

/// The lane that `lane` reads under a pattern of ds_swizzle, among its 32.
int swizzle_source(int lane, int pattern) {
  const int kept = pattern & 31;
  if (pattern >= 0xe000)
    return __builtin_bitreverse8(lane) >> (3 + __builtin_popcount(kept)) | (lane & kept);  // For an FFT.
  const int steps = (pattern & 0x400) != 0 ? -(pattern >> 5) : pattern >> 5;
  if (pattern >= 0xc000) return (lane & kept) | ((lane + steps) & ~kept);
  return pattern >= 0x8000 ? within_quad(lane, pattern) : ((lane & kept) | pattern >> 5) ^ pattern >> 10;
}

/// Reads the lane `source`, or gives `otherwise` if that is -1 or inactive.
template <class T>
T from_active_lane(T value, int source, T otherwise) {
  const bool has_source = (active_lanes() >> (source & 63) & 1) != 0 && source >= 0;
  const T received = from_lane(value, source >= 0 ? source : own_lane());
  return has_source ? received : otherwise;
}

/// Reads `column` of the lane's own row, or of the neighbouring row if `flip` is 16.
unsigned from_row(unsigned old, unsigned value, unsigned flip, unsigned column, bool zero_if_none) {
  return from_active_lane(value, static_cast<int>(((own_lane() & ~15) ^ flip) | (column & 15)), zero_if_none ? 0 : old);
}

unsigned selector_for_lane(unsigned low, unsigned high) {
  return (own_lane() & 8 ? high : low) >> 4 * (own_lane() & 7);
}

/// Exchanges the odd groups of `width` lanes of `first` with the even groups of `second`.
Vector<unsigned, 2> swap_groups(unsigned first, unsigned second, int width) {
  const bool is_odd = (own_lane() & width) != 0;
  const unsigned received = from_lane(is_odd ? first : second, own_lane() ^ width);
  return {is_odd ? received : first, is_odd ? second : received};
}

// The predicates have LLVM's numbers. Those for reals are sets of outcomes.
template <class Signed, class Unsigned>
uint64_t compare_integers(Unsigned a, Unsigned b, int predicate) {
  if (predicate < 34) return ballot((a == b) == (predicate == 32));
  const bool is_less = predicate >= 38 ? static_cast<Signed>(a) < static_cast<Signed>(b) : a < b;
  const bool wants_less = (predicate & 2) == 0;
  return ballot(a == b ? (predicate & 1) != 0 : is_less == wants_less);
}

uint64_t compare_reals(double a, double b, int predicate) {
  return ballot((predicate & (a == b ? 1 : a > b ? 2 : a < b ? 4 : 8)) != 0);
}

template <class T, class Combine>
T reduce(T value, Combine combine) {
  const unsigned size = __heddle_warp_size();
  if (static_cast<unsigned>(__builtin_popcountll(active_lanes())) != size)
    return __heddle::reduce(kActiveLanes, value, combine);
  for (unsigned flip = 1; flip < size; flip *= 2) value = combine(value, from_lane(value, own_lane() ^ flip));
  return value;
}

template <class T, class Combine>
T scan(T value, bool is_inclusive, T total, Combine combine) {
  for (uint64_t rest = active_lanes(); rest != 0; rest &= rest - 1) {
    const int lane = __builtin_ctzll(rest);
    const T other = from_lane(value, lane);
    if (lane < own_lane() + is_inclusive) total = combine(total, other);
  }
  return total;
}

constexpr auto kAdd = []<class T>(T a, T b) -> T {
  if constexpr (__is_integral(T)) {
    return static_cast<__make_unsigned(T)>(a) + b;
  } else {
    return a + b;
  }
};
constexpr auto kMin = []<class T>(T a, T b) { return b < a || a != a ? b : a; };
constexpr auto kMax = []<class T>(T a, T b) { return b > a || a != a ? b : a; };
constexpr auto kAnd = []<class T>(T a, T b) { return a & b; };
constexpr auto kOr = []<class T>(T a, T b) { return a | b; };
constexpr auto kXor = []<class T>(T a, T b) { return a ^ b; };

}  // namespace

extern "C" {

unsigned __ockl_lane_u32() { return own_lane(); }
unsigned __ockl_activelane_u32() { return __builtin_popcountll(active_lanes() & lanes_below()); }
unsigned BUILTIN(mbcnt_lo)(unsigned mask, unsigned sum) { return sum + __builtin_popcountll(mask & lanes_below()); }
unsigned BUILTIN(mbcnt_hi)(unsigned mask, unsigned sum) {
  return sum + __builtin_popcountll(uint64_t{mask} << 32 & lanes_below());
}

uint64_t BUILTIN(read_exec)() { return active_lanes(); }
unsigned BUILTIN(read_exec_lo)() { return active_lanes(); }
unsigned BUILTIN(read_exec_hi)() { return active_lanes() >> 32; }
unsigned BUILTIN(ballot_w32)(bool vote) { return ballot(vote); }
uint64_t BUILTIN(ballot_w64)(bool vote) { return ballot(vote); }
bool BUILTIN(inverse_ballot_w64)(uint64_t mask) { return (mask >> own_lane() & 1) != 0; }
bool BUILTIN(inverse_ballot_w32)(unsigned mask) { return BUILTIN(inverse_ballot_w64)(mask); }
bool __ockl_wfany_i32(int vote) { return ballot(vote != 0) != 0; }
bool __ockl_wfall_i32(int vote) { return ballot(vote == 0) == 0; }
bool __ockl_wfsame_i32(int vote) { return __ockl_wfall_i32(vote) == __ockl_wfany_i32(vote); }

uint64_t BUILTIN(uicmp)(unsigned a, unsigned b, int predicate) { return compare_integers<int>(a, b, predicate); }
uint64_t BUILTIN(sicmp)(unsigned a, unsigned b, int predicate) { return compare_integers<int>(a, b, predicate); }
uint64_t BUILTIN(uicmpl)(uint64_t a, uint64_t b, int predicate) { return compare_integers<int64_t>(a, b, predicate); }
uint64_t BUILTIN(sicmpl)(uint64_t a, uint64_t b, int predicate) { return compare_integers<int64_t>(a, b, predicate); }
uint64_t BUILTIN(fcmp)(double a, double b, int predicate) { return compare_reals(a, b, predicate); }
uint64_t BUILTIN(fcmpf)(float a, float b, int predicate) { return compare_reals(a, b, predicate); }

int BUILTIN(readlane)(int value, int lane) { return from_lane(value, lane); }
int BUILTIN(readfirstlane)(int value) { return from_lane(value, first_active_lane()); }
// Clang has no such builtin, but programs declare LLVM's intrinsic.
int BUILTIN(writelane)(int value, unsigned lane, int old) {
  return __heddle_lane_id() == lane % __heddle_warp_size() ? value : old;
}

int BUILTIN(ds_bpermute)(int byte_offset, int value) { return from_lane(value, byte_offset >> 2); }
int BUILTIN(ds_bpermute_fi_b32)(int byte_offset, int value) { return from_lane(value, byte_offset >> 2); }

// Each lane sends its value to the lane that it names. If several name one lane, the highest wins. A lane that nobody
// names gets 0.
int BUILTIN(ds_permute)(int byte_offset, int value) {
  uint64_t senders = active_lanes();
  for (unsigned bit = 1; bit < __heddle_warp_size(); bit *= 2) {
    const uint64_t set = ballot((byte_offset >> 2 & bit) != 0);
    senders &= (own_lane() & bit) != 0 ? set : ~set;
  }
  const int received = from_lane(value, 63 - __builtin_clzll(senders | 1));
  return senders != 0 ? received : 0;
}

int BUILTIN(ds_swizzle)(int value, int pattern) {
  return from_lane(value, (own_lane() & 32) | (swizzle_source(own_lane() & 31, pattern & 0xffff) & 31));
}

// A lane that the `rows` and `banks` masks exclude keeps `old`. So does a lane with no active source, unless
// `zero_if_none` is set.
int BUILTIN(update_dpp)(int old, int value, int control, int rows, int banks, bool zero_if_none) {
  const int lane = own_lane();
  const int received = from_active_lane(value, dpp_source(lane, control), zero_if_none ? 0 : old);
  return (rows >> lane / 16 & banks >> lane / 4 % 4 & 1) != 0 ? received : old;
}

int BUILTIN(mov_dpp)(int value, int control, int rows, int banks, bool zero_if_none) {
  return BUILTIN(update_dpp)(0, value, control, rows, banks, zero_if_none);
}

unsigned BUILTIN(mov_dpp8)(unsigned value, unsigned selectors) {
  return from_active_lane(value, static_cast<int>((own_lane() & ~7) | (selectors >> 3 * (own_lane() & 7) & 7)), 0U);
}

// The flag before the last asks to read inactive lanes too. Their values do not exist here, and count as 0.
#define DEFINE_PERMLANE(name, flip)                                                                               \
  unsigned BUILTIN(name##_var)(unsigned old, unsigned value, unsigned column, bool inactive, bool zero_if_none) { \
    return from_row(old, value, flip, column, inactive || zero_if_none);                                          \
  }                                                                                                               \
  unsigned BUILTIN(name)(unsigned old, unsigned value, unsigned low, unsigned high, bool inactive,                \
                         bool zero_if_none) {                                                                     \
    return from_row(old, value, flip, selector_for_lane(low, high), inactive || zero_if_none);                    \
  }
DEFINE_PERMLANE(permlane16, 0)
DEFINE_PERMLANE(permlanex16, 16)

// With 32 lanes, each reads itself.
unsigned BUILTIN(permlane64)(unsigned value) { return from_lane(value, (own_lane() ^ 32) % __heddle_warp_size()); }

Vector<unsigned, 2> BUILTIN(permlane16_swap)(unsigned a, unsigned b, bool, bool) { return swap_groups(a, b, 16); }
Vector<unsigned, 2> BUILTIN(permlane32_swap)(unsigned a, unsigned b, bool, bool) { return swap_groups(a, b, 32); }

#define DEFINE_OCKL(operation, combine, T, type, identity)                        \
  T __ockl_wfred_##operation##_##type(T value) { return reduce(value, combine); } \
  T __ockl_wfscan_##operation##_##type(T value, bool is_inclusive) {              \
    return scan(value, is_inclusive, static_cast<T>(identity), combine);          \
  }
#define DEFINE_OCKL_NUMBER(T, type, lowest, highest) \
  DEFINE_OCKL(add, kAdd, T, type, 0)                 \
  DEFINE_OCKL(min, kMin, T, type, highest)           \
  DEFINE_OCKL(max, kMax, T, type, lowest)
#define DEFINE_OCKL_REAL(T, type) DEFINE_OCKL_NUMBER(T, type, -__builtin_inff(), __builtin_inff())
#define DEFINE_OCKL_INTEGER(T, type)                                                                   \
  DEFINE_OCKL_NUMBER(T, type, __heddle::IntegerRange<T>::smallest, __heddle::IntegerRange<T>::largest) \
  DEFINE_OCKL(and, kAnd, T, type, -1)                                                                  \
  DEFINE_OCKL(or, kOr, T, type, 0)                                                                     \
  DEFINE_OCKL(xor, kXor, T, type, 0)
DEFINE_OCKL_REAL(half, f16)
DEFINE_OCKL_REAL(float, f32)
DEFINE_OCKL_REAL(double, f64)
DEFINE_OCKL_INTEGER(int32_t, i32)
DEFINE_OCKL_INTEGER(int64_t, i64)
DEFINE_OCKL_INTEGER(uint32_t, u32)
DEFINE_OCKL_INTEGER(uint64_t, u64)

// The second argument only chooses among AMD's algorithms.
#define DEFINE_REDUCTION(name, T, function) \
  T BUILTIN(wave_reduce_##name)(T value, int) { return function(value); }
#define DEFINE_REDUCTIONS(bits)                                            \
  DEFINE_REDUCTION(add_u##bits, uint##bits##_t, __ockl_wfred_add_u##bits)  \
  DEFINE_REDUCTION(sub_u##bits, uint##bits##_t, -__ockl_wfred_add_u##bits) \
  DEFINE_REDUCTION(min_u##bits, uint##bits##_t, __ockl_wfred_min_u##bits)  \
  DEFINE_REDUCTION(max_u##bits, uint##bits##_t, __ockl_wfred_max_u##bits)  \
  DEFINE_REDUCTION(min_i##bits, int##bits##_t, __ockl_wfred_min_i##bits)   \
  DEFINE_REDUCTION(max_i##bits, int##bits##_t, __ockl_wfred_max_i##bits)   \
  DEFINE_REDUCTION(and_b##bits, int##bits##_t, __ockl_wfred_and_i##bits)   \
  DEFINE_REDUCTION(or_b##bits, int##bits##_t, __ockl_wfred_or_i##bits)     \
  DEFINE_REDUCTION(xor_b##bits, int##bits##_t, __ockl_wfred_xor_i##bits)
DEFINE_REDUCTIONS(32)
DEFINE_REDUCTIONS(64)
DEFINE_REDUCTION(fadd_f32, float, __ockl_wfred_add_f32)
DEFINE_REDUCTION(fsub_f32, float, 0 - __ockl_wfred_add_f32)
DEFINE_REDUCTION(fmin_f32, float, __ockl_wfred_min_f32)
DEFINE_REDUCTION(fmax_f32, float, __ockl_wfred_max_f32)
}

}  // namespace heddle::devicelib
