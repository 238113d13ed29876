// What half and bfloat16 have in common, written once. Their headers include this with these defined:
//   HEDDLE_SMALL, HEDDLE_SMALL_RAW     the type, and its raw form, whose `x` holds the bits
//   HEDDLE_PAIR, HEDDLE_PAIR_RAW       the same for two of them
//   HEDDLE_NAMED(before, after)        a function's name, with the type's in the middle
//   HEDDLE_OVERLOAD                    the start of a function that has one name for both types
//   HEDDLE_SMALL_OPERATORS, HEDDLE_PAIR_OPERATORS, HEDDLE_SMALL_CONVERSIONS      each, if wanted
//   HEDDLE_PAIR_NATIVE                 if the compiler has one, its vector of two
//   HEDDLE_PAIR_HAS_DATA               if a member `data` of that type is to overlay the pair
//   HEDDLE_PAIR_NEGATES_LESS           if `a <= b` is to mean `!(b < a)`, which one element can make true
// and with overloads of __heddle::widen, round_to and fused_multiply_add for the raw form.
//
// Arithmetic goes through float, which is wide enough that rounding twice changes nothing.

struct HEDDLE_SMALL {
  HEDDLE_SMALL() = default;
  HEDDLE_HOST_DEVICE constexpr HEDDLE_SMALL(const HEDDLE_SMALL_RAW& raw) : __raw(raw) {}
  HEDDLE_HOST_DEVICE operator HEDDLE_SMALL_RAW() const { return __raw; }
  HEDDLE_HOST_DEVICE operator HEDDLE_SMALL_RAW() const volatile {
    return __heddle::bit_cast<HEDDLE_SMALL_RAW, unsigned short>(+__raw.x);
  }

  // Warp-synchronous code copies to and from volatile values. These are templates so that overload resolution prefers
  // the ordinary copy operations.
  template <class T, __heddle::only_if<__hip_internal::is_same<T, HEDDLE_SMALL>::value> = 0>
  HEDDLE_HOST_DEVICE HEDDLE_SMALL(const volatile T& other) : __raw(other.operator HEDDLE_SMALL_RAW()) {}
  template <class T, __heddle::only_if<__hip_internal::is_same<T, HEDDLE_SMALL>::value> = 0>
  HEDDLE_HOST_DEVICE HEDDLE_SMALL& operator=(const volatile T& other) {
    return *this = HEDDLE_SMALL(other);
  }
  template <class T, __heddle::only_if<__hip_internal::is_same<T, HEDDLE_SMALL_RAW>::value> = 0>
  HEDDLE_HOST_DEVICE HEDDLE_SMALL(const volatile T& raw) : __raw() {
    __raw.x = raw.x;
  }
  template <class T, __heddle::only_if<__hip_internal::is_same<T, HEDDLE_SMALL_RAW>::value> = 0>
  HEDDLE_HOST_DEVICE HEDDLE_SMALL& operator=(const volatile T&& raw) {
    return *this = HEDDLE_SMALL(raw);
  }
  template <class = void>
  HEDDLE_HOST_DEVICE void operator=(HEDDLE_SMALL other) volatile {
    __raw.x = other.__raw.x;
  }

#ifdef HEDDLE_SMALL_CONVERSIONS
  HEDDLE_HOST_DEVICE HEDDLE_SMALL(float number) : __raw(__heddle::round_to(HEDDLE_SMALL_RAW(), number)) {}
  template <class T, __heddle::if_number<T> = 0>
  HEDDLE_HOST_DEVICE HEDDLE_SMALL(T number)
      : __raw(__heddle::round_to(HEDDLE_SMALL_RAW(), __heddle::as_odd_float(number))) {}

  template <class T, __heddle::if_number<T> = 0>
  HEDDLE_HOST_DEVICE operator T() const {
    return static_cast<T>(__heddle::widen(__raw));
  }
  template <class T, __heddle::if_number<T> = 0>
  HEDDLE_HOST_DEVICE operator T() const volatile {
    return static_cast<T>(__heddle::widen(operator HEDDLE_SMALL_RAW()));
  }
#endif

#ifdef HEDDLE_SMALL_OPERATORS
  HEDDLE_SMALL_FLOAT_OPERATORS(HEDDLE_SMALL)
#endif

  // HEDDLE_SMALL_FLOAT_OPERATORS is defined in terms of these.
  static HEDDLE_HOST_DEVICE HEDDLE_SMALL __one() { return __heddle::round_to(HEDDLE_SMALL_RAW(), 1); }
  template <class Operation>
  HEDDLE_HOST_DEVICE HEDDLE_SMALL __combine(HEDDLE_SMALL other) const {
    return __heddle::round_to(__raw, Operation::apply(__heddle::widen(__raw), __heddle::widen(other.__raw)));
  }
  template <class Operation>
  HEDDLE_HOST_DEVICE bool __compare(HEDDLE_SMALL other) const {
    return Operation::apply(__heddle::widen(__raw), __heddle::widen(other.__raw));
  }

  HEDDLE_SMALL_RAW __raw;
};

struct alignas(4) HEDDLE_PAIR {
  HEDDLE_PAIR() = default;
  HEDDLE_HOST_DEVICE constexpr HEDDLE_PAIR(const HEDDLE_SMALL& low, const HEDDLE_SMALL& high) : x(low), y(high) {}
  HEDDLE_HOST_DEVICE HEDDLE_PAIR(const HEDDLE_PAIR_RAW& raw) : HEDDLE_PAIR(__heddle::bit_cast<HEDDLE_PAIR>(raw)) {}
  template <class T, __heddle::if_number<T> = 0>
  HEDDLE_HOST_DEVICE explicit HEDDLE_PAIR(T both)
      : x(__heddle::round_to(HEDDLE_SMALL_RAW(), __heddle::as_odd_float(both))), y(x) {}
  HEDDLE_HOST_DEVICE operator HEDDLE_PAIR_RAW() const { return __heddle::bit_cast<HEDDLE_PAIR_RAW>(*this); }
  HEDDLE_HOST_DEVICE operator float2() const { return {__heddle::widen(x.__raw), __heddle::widen(y.__raw)}; }

#ifdef HEDDLE_PAIR_NATIVE
  // A number converts to a vector, so this also lets a number stand for a pair of it, as on ROCm.
  HEDDLE_HOST_DEVICE HEDDLE_PAIR(HEDDLE_PAIR_NATIVE native) : HEDDLE_PAIR(__heddle::bit_cast<HEDDLE_PAIR>(native)) {}
  HEDDLE_HOST_DEVICE operator HEDDLE_PAIR_NATIVE() const { return __heddle::bit_cast<HEDDLE_PAIR_NATIVE>(*this); }
#endif

#ifdef HEDDLE_PAIR_OPERATORS
  HEDDLE_SMALL_FLOAT_OPERATORS(HEDDLE_PAIR)
#define HEDDLE_ASSIGN_BOTH(op)                                     \
  template <class T, __heddle::if_scalar_for<T, HEDDLE_SMALL> = 0> \
  HEDDLE_HOST_DEVICE HEDDLE_PAIR& operator op(const T& both) {     \
    return *this op HEDDLE_PAIR(both, both);                       \
  }
  HEDDLE_ASSIGN_BOTH(+=)
  HEDDLE_ASSIGN_BOTH(-=)
  HEDDLE_ASSIGN_BOTH(*=)
  HEDDLE_ASSIGN_BOTH(/=)
#undef HEDDLE_ASSIGN_BOTH
#endif

  static HEDDLE_HOST_DEVICE HEDDLE_PAIR __one() { return {HEDDLE_SMALL::__one(), HEDDLE_SMALL::__one()}; }
  template <class Operation>
  HEDDLE_HOST_DEVICE HEDDLE_PAIR __combine(HEDDLE_PAIR other) const {
    return {x.__combine<Operation>(other.x), y.__combine<Operation>(other.y)};
  }
  template <class Operation>
  HEDDLE_HOST_DEVICE bool __compare(HEDDLE_PAIR other) const {
#ifdef HEDDLE_PAIR_NEGATES_LESS
    if (__hip_internal::is_same<Operation, __heddle::LessOrEqual>::value)
      return !other.__compare<__heddle::Less>(*this);
#endif
    return x.__compare<Operation>(other.x) && y.__compare<Operation>(other.y);
  }

#if defined(HEDDLE_PAIR_NATIVE) && defined(HEDDLE_PAIR_HAS_DATA)
  union {
    __extension__ struct {
      HEDDLE_SMALL x, y;
    };
    HEDDLE_PAIR_NATIVE data;
  };
#else
  HEDDLE_SMALL x, y;
#endif
};

#define HEDDLE_WIDE(value) __heddle::widen((value).__raw)
#define HEDDLE_ROUND(value) HEDDLE_SMALL(__heddle::round_to(HEDDLE_SMALL_RAW(), value))

// Conversions.

HEDDLE_HOST_DEVICE short HEDDLE_NAMED(__, _as_short)(HEDDLE_SMALL a) { return static_cast<short>(a.__raw.x); }
HEDDLE_HOST_DEVICE unsigned short HEDDLE_NAMED(__, _as_ushort)(HEDDLE_SMALL a) { return a.__raw.x; }
HEDDLE_HOST_DEVICE HEDDLE_SMALL HEDDLE_NAMED(__short_as_, )(short a) { return __heddle::bit_cast<HEDDLE_SMALL>(a); }
HEDDLE_HOST_DEVICE HEDDLE_SMALL HEDDLE_NAMED(__ushort_as_, )(unsigned short a) {
  return __heddle::bit_cast<HEDDLE_SMALL>(a);
}

HEDDLE_HOST_DEVICE float HEDDLE_NAMED(__, 2float)(HEDDLE_SMALL a) { return HEDDLE_WIDE(a); }
HEDDLE_HOST_DEVICE HEDDLE_SMALL HEDDLE_NAMED(__float2, )(float a) { return HEDDLE_ROUND(a); }
HEDDLE_HOST_DEVICE HEDDLE_SMALL HEDDLE_NAMED(__double2, )(double a) { return HEDDLE_ROUND(__heddle::narrow_to_odd(a)); }

#define HEDDLE_TO_SMALL(suffix, rounding, prefix, From)                                                       \
  HEDDLE_HOST_DEVICE HEDDLE_SMALL HEDDLE_NAMED(prefix, _##suffix)(From a) {                                   \
    const float exact = __heddle::as_odd_float(a);                                                            \
    const HEDDLE_SMALL nearest = HEDDLE_ROUND(exact);                                                         \
    return __heddle::redirect(nearest, exact > HEDDLE_WIDE(nearest), exact < HEDDLE_WIDE(nearest), rounding); \
  }
#define HEDDLE_FROM_SMALL(suffix, rounding, name, IntegerType)                          \
  HEDDLE_HOST_DEVICE IntegerType HEDDLE_NAMED(__, 2##name##_##suffix)(HEDDLE_SMALL a) { \
    return __heddle::real_to_integer<IntegerType>(HEDDLE_WIDE(a), rounding);            \
  }
#define HEDDLE_INTEGER_CONVERSIONS(name, IntegerType)                 \
  HEDDLE_FOR_EACH_ROUNDING(HEDDLE_TO_SMALL, __##name##2, IntegerType) \
  HEDDLE_FOR_EACH_ROUNDING(HEDDLE_FROM_SMALL, name, IntegerType)
HEDDLE_FOR_EACH_ROUNDING(HEDDLE_TO_SMALL, __float2, float)
HEDDLE_INTEGER_CONVERSIONS(short, short)
HEDDLE_INTEGER_CONVERSIONS(ushort, unsigned short)
HEDDLE_INTEGER_CONVERSIONS(int, int)
HEDDLE_INTEGER_CONVERSIONS(uint, unsigned)
HEDDLE_INTEGER_CONVERSIONS(ll, long long)
HEDDLE_INTEGER_CONVERSIONS(ull, unsigned long long)
#undef HEDDLE_INTEGER_CONVERSIONS
#undef HEDDLE_FROM_SMALL
#undef HEDDLE_TO_SMALL

// Making pairs and taking them apart.

HEDDLE_HOST_DEVICE HEDDLE_PAIR HEDDLE_NAMED(make_, 2)(HEDDLE_SMALL a, HEDDLE_SMALL b) { return {a, b}; }
HEDDLE_HOST_DEVICE HEDDLE_PAIR HEDDLE_NAMED(__halves2, 2)(HEDDLE_SMALL a, HEDDLE_SMALL b) { return {a, b}; }
// ROCm lacks some of these for one type or the other, so programs define their own. These are templates so that a
// program's version wins.
template <int = 0>
HEDDLE_HOST_DEVICE HEDDLE_PAIR HEDDLE_NAMED(__floats2, 2_rn)(float a, float b) {
  return {HEDDLE_ROUND(a), HEDDLE_ROUND(b)};
}
template <int = 0>
HEDDLE_HOST_DEVICE HEDDLE_PAIR HEDDLE_NAMED(__float2, 2_rn)(float a) {
  return {HEDDLE_ROUND(a), HEDDLE_ROUND(a)};
}
HEDDLE_HOST_DEVICE HEDDLE_PAIR HEDDLE_NAMED(__float22, 2_rn)(float2 a) {
  return {HEDDLE_ROUND(a.x), HEDDLE_ROUND(a.y)};
}
HEDDLE_HOST_DEVICE float2 HEDDLE_NAMED(__, 22float2)(HEDDLE_PAIR a) { return {HEDDLE_WIDE(a.x), HEDDLE_WIDE(a.y)}; }
HEDDLE_HOST_DEVICE float __low2float(HEDDLE_PAIR a) { return HEDDLE_WIDE(a.x); }
HEDDLE_HOST_DEVICE float __high2float(HEDDLE_PAIR a) { return HEDDLE_WIDE(a.y); }
HEDDLE_HOST_DEVICE HEDDLE_SMALL HEDDLE_NAMED(__low2, )(HEDDLE_PAIR a) { return a.x; }
HEDDLE_HOST_DEVICE HEDDLE_SMALL HEDDLE_NAMED(__high2, )(HEDDLE_PAIR a) { return a.y; }
HEDDLE_HOST_DEVICE HEDDLE_PAIR HEDDLE_NAMED(__low2, 2)(HEDDLE_PAIR a) { return {a.x, a.x}; }
HEDDLE_HOST_DEVICE HEDDLE_PAIR HEDDLE_NAMED(__high2, 2)(HEDDLE_PAIR a) { return {a.y, a.y}; }
HEDDLE_HOST_DEVICE HEDDLE_PAIR HEDDLE_NAMED(__lows2, 2)(HEDDLE_PAIR a, HEDDLE_PAIR b) { return {a.x, b.x}; }
HEDDLE_HOST_DEVICE HEDDLE_PAIR HEDDLE_NAMED(__highs2, 2)(HEDDLE_PAIR a, HEDDLE_PAIR b) { return {a.y, b.y}; }
HEDDLE_HOST_DEVICE HEDDLE_PAIR __lowhigh2highlow(HEDDLE_PAIR a) { return {a.y, a.x}; }

// Arithmetic. Each macro defines a function of one value, and its counterpart for pairs.

#define HEDDLE_UNARY(name, pair_name, result)         \
  HEDDLE_OVERLOAD HEDDLE_SMALL name(HEDDLE_SMALL h) { \
    const float a = HEDDLE_WIDE(h);                   \
    return HEDDLE_ROUND(result);                      \
  }                                                   \
  HEDDLE_HOST_DEVICE HEDDLE_PAIR pair_name(HEDDLE_PAIR a) { return {name(a.x), name(a.y)}; }
HEDDLE_UNARY(__habs, __habs2, __builtin_fabsf(a))
HEDDLE_UNARY(__hneg, __hneg2, -a)
HEDDLE_UNARY(hceil, h2ceil, ::ceilf(a))
HEDDLE_UNARY(hcos, h2cos, ::cosf(a))
HEDDLE_UNARY(hexp, h2exp, ::expf(a))
HEDDLE_UNARY(hexp10, h2exp10, ::exp10f(a))
HEDDLE_UNARY(hexp2, h2exp2, ::exp2f(a))
HEDDLE_UNARY(hfloor, h2floor, ::floorf(a))
HEDDLE_UNARY(hlog, h2log, ::logf(a))
HEDDLE_UNARY(hlog10, h2log10, ::log10f(a))
HEDDLE_UNARY(hlog2, h2log2, ::log2f(a))
HEDDLE_UNARY(hrcp, h2rcp, 1 / a)
HEDDLE_UNARY(hrint, h2rint, ::rintf(a))
HEDDLE_UNARY(hrsqrt, h2rsqrt, 1 / ::sqrtf(a))
HEDDLE_UNARY(hsin, h2sin, ::sinf(a))
HEDDLE_UNARY(hsqrt, h2sqrt, ::sqrtf(a))
HEDDLE_UNARY(htrunc, h2trunc, ::truncf(a))
#undef HEDDLE_UNARY

#define HEDDLE_BINARY(name, pair_name, result)                             \
  HEDDLE_OVERLOAD HEDDLE_SMALL name(HEDDLE_SMALL g, HEDDLE_SMALL h) {      \
    const float a = HEDDLE_WIDE(g), b = HEDDLE_WIDE(h);                    \
    return HEDDLE_ROUND(result);                                           \
  }                                                                        \
  template <int = 0>                                                       \
  HEDDLE_HOST_DEVICE HEDDLE_PAIR pair_name(HEDDLE_PAIR a, HEDDLE_PAIR b) { \
    return {name(a.x, b.x), name(a.y, b.y)};                               \
  }
HEDDLE_BINARY(__hadd, __hadd2, a + b)
HEDDLE_BINARY(__hsub, __hsub2, a - b)
HEDDLE_BINARY(__hmul, __hmul2, (a * b))
HEDDLE_BINARY(__hadd_rn, __hadd2_rn, a + b)
HEDDLE_BINARY(__hsub_rn, __hsub2_rn, a - b)
HEDDLE_BINARY(__hmul_rn, __hmul2_rn, (a * b))
HEDDLE_BINARY(__hdiv, __h2div, a / b)
HEDDLE_BINARY(__hadd_sat, __hadd2_sat, __heddle::saturate(a + b))
HEDDLE_BINARY(__hsub_sat, __hsub2_sat, __heddle::saturate(a - b))
HEDDLE_BINARY(__hmul_sat, __hmul2_sat, __heddle::saturate(a* b))
HEDDLE_BINARY(__hmax, __hmax2, __builtin_fmaxf(a, b))
HEDDLE_BINARY(__hmin, __hmin2, __builtin_fminf(a, b))
HEDDLE_BINARY(__hmax_nan, __hmax2_nan, a > b || a != a ? a : b)
HEDDLE_BINARY(__hmin_nan, __hmin2_nan, a < b || a != a ? a : b)
#undef HEDDLE_BINARY

HEDDLE_OVERLOAD HEDDLE_SMALL __hfma(HEDDLE_SMALL a, HEDDLE_SMALL b, HEDDLE_SMALL c) {
  return __heddle::fused_multiply_add(a.__raw, b.__raw, c.__raw);
}
HEDDLE_OVERLOAD HEDDLE_SMALL __hfma_sat(HEDDLE_SMALL a, HEDDLE_SMALL b, HEDDLE_SMALL c) {
  return HEDDLE_ROUND(__heddle::saturate(HEDDLE_WIDE(__hfma(a, b, c))));
}
HEDDLE_HOST_DEVICE HEDDLE_PAIR __hfma2(HEDDLE_PAIR a, HEDDLE_PAIR b, HEDDLE_PAIR c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
HEDDLE_HOST_DEVICE HEDDLE_PAIR __hfma2_sat(HEDDLE_PAIR a, HEDDLE_PAIR b, HEDDLE_PAIR c) {
  return {__hfma_sat(a.x, b.x, c.x), __hfma_sat(a.y, b.y, c.y)};
}

// Comparisons. Those that end in u are also true for NaN. For pairs, __heq2 and the like give 1 or 0 in each half, and
// __hbeq2 and the like say whether both halves are true.

#define HEDDLE_TRUTH(condition) HEDDLE_ROUND((condition) ? 1.0f : 0.0f)
#define HEDDLE_COMPARISON(name, result)                                            \
  HEDDLE_OVERLOAD bool __h##name(HEDDLE_SMALL g, HEDDLE_SMALL h) {                 \
    const float a = HEDDLE_WIDE(g), b = HEDDLE_WIDE(h);                            \
    return result;                                                                 \
  }                                                                                \
  HEDDLE_HOST_DEVICE HEDDLE_PAIR __h##name##2(HEDDLE_PAIR a, HEDDLE_PAIR b) {      \
    return {HEDDLE_TRUTH(__h##name(a.x, b.x)), HEDDLE_TRUTH(__h##name(a.y, b.y))}; \
  }                                                                                \
  HEDDLE_HOST_DEVICE bool __hb##name##2(HEDDLE_PAIR a, HEDDLE_PAIR b) {            \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                             \
  }
HEDDLE_COMPARISON(eq, a == b)
HEDDLE_COMPARISON(ne, __builtin_islessgreater(a, b))
HEDDLE_COMPARISON(lt, a < b)
HEDDLE_COMPARISON(le, a <= b)
HEDDLE_COMPARISON(gt, a > b)
HEDDLE_COMPARISON(ge, a >= b)
HEDDLE_COMPARISON(equ, !__builtin_islessgreater(a, b))
HEDDLE_COMPARISON(neu, a != b)
HEDDLE_COMPARISON(ltu, !(a >= b))
HEDDLE_COMPARISON(leu, !(a > b))
HEDDLE_COMPARISON(gtu, !(a <= b))
HEDDLE_COMPARISON(geu, !(a < b))
#undef HEDDLE_COMPARISON

HEDDLE_OVERLOAD bool __hisnan(HEDDLE_SMALL a) { return __builtin_isnan(HEDDLE_WIDE(a)); }
HEDDLE_OVERLOAD bool __hisinf(HEDDLE_SMALL a) { return __builtin_isinf(HEDDLE_WIDE(a)); }
HEDDLE_HOST_DEVICE HEDDLE_PAIR __hisnan2(HEDDLE_PAIR a) {
  return {HEDDLE_TRUTH(__hisnan(a.x)), HEDDLE_TRUTH(__hisnan(a.y))};
}
HEDDLE_HOST_DEVICE HEDDLE_PAIR __hisinf2(HEDDLE_PAIR a) {
  return {HEDDLE_TRUTH(__hisinf(a.x)), HEDDLE_TRUTH(__hisinf(a.y))};
}
#undef HEDDLE_TRUTH

#ifdef __HIP__
HEDDLE_SHUFFLES(HEDDLE_SMALL)
HEDDLE_SHUFFLES(HEDDLE_PAIR)

HEDDLE_DEVICE HEDDLE_SMALL unsafeAtomicAdd(HEDDLE_SMALL* address, HEDDLE_SMALL value) {
  return __heddle::update_atomically<unsigned short>(address, [=](HEDDLE_SMALL old) { return __hadd(old, value); });
}
HEDDLE_DEVICE HEDDLE_PAIR unsafeAtomicAdd(HEDDLE_PAIR* address, HEDDLE_PAIR value) {
  return __heddle::update_atomically<unsigned>(address, [=](HEDDLE_PAIR old) { return __hadd2(old, value); });
}
#endif

#undef HEDDLE_ROUND
#undef HEDDLE_WIDE
#undef HEDDLE_SMALL
#undef HEDDLE_SMALL_RAW
#undef HEDDLE_PAIR
#undef HEDDLE_PAIR_RAW
#undef HEDDLE_PAIR_NATIVE
#undef HEDDLE_PAIR_HAS_DATA
#undef HEDDLE_PAIR_NEGATES_LESS
#undef HEDDLE_NAMED
#undef HEDDLE_OVERLOAD
#undef HEDDLE_SMALL_OPERATORS
#undef HEDDLE_PAIR_OPERATORS
#undef HEDDLE_SMALL_CONVERSIONS
