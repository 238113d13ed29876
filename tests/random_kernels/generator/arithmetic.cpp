// The interpreter's arithmetic, with C++'s rules for wrapping, conversion and undefined results.
#include "arithmetic.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "undefined.h"

namespace random_kernels {
namespace {

float as_float(uint64_t bits) { return std::bit_cast<float>(static_cast<uint32_t>(bits)); }
uint64_t bits_of(float value) { return std::bit_cast<uint32_t>(value); }

// These two restate the functions of device.h.
unsigned recurse(unsigned a, unsigned b, unsigned thread_x) {
  return a % 4 == 0 ? b + thread_x : recurse(a - 1, b, thread_x) * recurse(a / 4 * 4, a, thread_x);
}

unsigned call_through_pointer(unsigned which, unsigned a, unsigned b, unsigned thread_y) {
  return which == 0 ? a - b : std::rotl(a, 3) + b * thread_y;
}

uint64_t compute_from_floats(const Expr& expr, const Operands& operands) {
  const float a = as_float(operands[0]);
  const float b = as_float(operands[1]);
  switch (expr.op) {
    case Op::cast:
      require(a >= 0 && a < 2e9F, "a float does not fit in an integer");
      return static_cast<uint64_t>(a);
    case Op::add:
      return bits_of(a + b);
    case Op::multiply:
      return bits_of(a * b);
    case Op::divide:
      return bits_of(a / b);
    case Op::fused_multiply_add:
      return bits_of(std::fma(a, b, as_float(operands[2])));
    case Op::square_root:
      return bits_of(std::sqrt(a));
    case Op::float_bits:
      return operands[0];
    default:
      throw std::logic_error("no such operation on floats: " + expr.text);
  }
}

/// The result before it is wrapped. `Integer` has 64 bits, and the sign of the operands' type.
template <class Integer>
uint64_t compute_from_integers(const Expr& expr, const Operands& operands) {
  const auto a = static_cast<Integer>(operands[0]);
  const auto b = static_cast<Integer>(operands[1]);
  switch (expr.op) {
    case Op::cast:
      return expr.type.scalar == Scalar::f32 ? bits_of(static_cast<float>(a)) : operands[0];
    case Op::add:
      return a + b;
    case Op::subtract:
      return a - b;
    case Op::multiply:
      return a * b;
    case Op::divide:
    case Op::remainder:
      require(b != 0 && wrap(expr.type, a / b) == static_cast<uint64_t>(a / b), "a quotient does not exist");
      return expr.op == Op::divide ? a / b : a % b;
    case Op::bit_and:
      return a & b;
    case Op::bit_or:
      return a | b;
    case Op::bit_xor:
      return a ^ b;
    case Op::shift_left:
    case Op::shift_right:
      require(operands[1] < 8 * bytes_of(expr.type.scalar), "a shift is too long");
      return expr.op == Op::shift_left ? a << b : a >> b;
    case Op::minimum:
      return std::min(a, b);
    case Op::less:
      return a < b;
    case Op::equal:
      return a == b;
    case Op::unequal:
      return a != b;
    case Op::make_pair:
      return operands[0] | operands[1] << 32;
    case Op::pair_x:
      return operands[0];
    case Op::pair_y:
      return operands[0] >> 32;
    case Op::call_recursive:
      return recurse(a, b, operands[2]);
    case Op::call_through_pointer:
      return call_through_pointer(a, b, operands[2], operands[3]);
    default:
      throw std::logic_error("no such operation on integers: " + expr.text);
  }
}

}  // namespace

uint64_t wrap(Type type, uint64_t value) {
  if (type.pointer != Pointer::none) return value;
  const unsigned spare = 64 - 8 * bytes_of(type.scalar);
  return is_signed(type.scalar) ? static_cast<uint64_t>(static_cast<int64_t>(value << spare) >> spare)
                                : value << spare >> spare;
}

uint64_t compute(const Expr& expr, const Operands& operands) {
  const Scalar from = expr.operands[0].type.scalar;
  if (from == Scalar::f32) return compute_from_floats(expr, operands);
  if (!is_signed(from)) return wrap(expr.type, compute_from_integers<uint64_t>(expr, operands));
  const uint64_t exact = compute_from_integers<int64_t>(expr, operands);
  require(expr.op == Op::cast || wrap(expr.type, exact) == exact, "a signed number overflows");
  return wrap(expr.type, exact);
}

uint64_t atomic_update(Op op, uint64_t old, const Operands& operands) {
  const uint64_t value = operands[2];
  switch (op) {
    case Op::atomic_add:
      return old + value;
    case Op::atomic_or:
      return old | value;
    case Op::atomic_xor:
      return old ^ value;
    case Op::atomic_max:
      return std::max(old, value);
    case Op::atomic_compare_exchange:
      return old == value ? operands[3] : old;
    default:
      return value;
  }
}

}  // namespace random_kernels
