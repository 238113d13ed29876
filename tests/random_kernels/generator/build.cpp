// The functions and operators that build syntax trees.
#include "build.h"

#include <bit>
#include <map>

#include "print.h"

namespace random_kernels {
namespace {

Expr binary(Op op, const std::string& symbol, const Expr& a, const Expr& b) {
  return {op, a.type, "($0 " + symbol + " $1)", {a, cast(a.type, b)}};
}

Expr comparison(Op op, const std::string& symbol, const Expr& a, const Expr& b) {
  Expr result = binary(op, symbol, a, b);
  result.type = {Scalar::boolean};
  return result;
}

}  // namespace

Expr constant64(uint64_t value) {
  return {Op::constant, {Scalar::u64}, "uint64_t(" + std::to_string(value) + "u)", {}, value};
}

Expr float_constant(float value) {
  return {Op::constant, {Scalar::f32}, std::to_string(value) + "f", {}, std::bit_cast<uint32_t>(value)};
}

Expr cast(Type type, const Expr& value) {
  if (type == value.type) return value;
  return {Op::cast, type, type.pointer == Pointer::none ? spell(type) + "($0)" : "((" + spell(type) + ")$0)", {value}};
}

Expr operator+(const Expr& a, const Expr& b) { return binary(Op::add, "+", a, b); }
Expr operator-(const Expr& a, const Expr& b) { return binary(Op::subtract, "-", a, b); }
Expr operator*(const Expr& a, const Expr& b) { return binary(Op::multiply, "*", a, b); }
Expr operator/(const Expr& a, const Expr& b) { return binary(Op::divide, "/", a, b); }
Expr operator%(const Expr& a, const Expr& b) { return binary(Op::remainder, "%", a, b); }
Expr operator&(const Expr& a, const Expr& b) { return binary(Op::bit_and, "&", a, b); }
Expr operator|(const Expr& a, const Expr& b) { return binary(Op::bit_or, "|", a, b); }
Expr operator^(const Expr& a, const Expr& b) { return binary(Op::bit_xor, "^", a, b); }
Expr operator<<(const Expr& a, const Expr& b) { return binary(Op::shift_left, "<<", a, b); }
Expr operator>>(const Expr& a, const Expr& b) { return binary(Op::shift_right, ">>", a, b); }
Expr minimum(const Expr& a, const Expr& b) { return {Op::minimum, a.type, "min($0, $1)", {a, cast(a.type, b)}}; }
Expr operator<(const Expr& a, const Expr& b) { return comparison(Op::less, "<", a, b); }
Expr operator>=(const Expr& a, const Expr& b) { return {Op::select, {Scalar::boolean}, "(!$0)", {a < b, 0, 1}}; }
Expr equal(const Expr& a, const Expr& b) { return comparison(Op::equal, "==", a, b); }
Expr unequal(const Expr& a, const Expr& b) { return comparison(Op::unequal, "!=", a, b); }

Expr both(const Expr& a, const Expr& b) { return {Op::select, {Scalar::boolean}, "($0 && $1)", {a, b, 0}}; }
Expr either(const Expr& a, const Expr& b) { return {Op::select, {Scalar::boolean}, "($0 || $2)", {a, 1, b}}; }
Expr select(const Expr& condition, const Expr& a, const Expr& b) {
  return {Op::select, a.type, "($0 ? $1 : $2)", {condition, a, cast(a.type, b)}};
}

Expr element(const Expr& pointer, const Expr& index) {
  return {Op::element, {pointer.type.scalar}, "$0[$1]", {pointer, index}};
}

Expr element_by_call(const Expr& pointer, const Expr& index) {
  return {Op::element, {pointer.type.scalar}, "element($0, $1)", {pointer, index}};
}

Expr advanced(const Expr& pointer, const Expr& elements) {
  const Expr bytes = cast(Scalar::u64, elements) * bytes_of(pointer.type.scalar);
  return {Op::add, pointer.type, "($0 + $2)", {pointer, bytes, elements}};
}

Expr as_volatile(const Expr& pointer) { return cast({pointer.type.scalar, Pointer::to_volatile}, pointer); }

Expr atomic(Op op, const Expr& cell, const Expr& value) {
  static const std::map<Op, std::string> names = {{Op::atomic_add, "atomicAdd"},
                                                  {Op::atomic_or, "atomicOr"},
                                                  {Op::atomic_xor, "atomicXor"},
                                                  {Op::atomic_max, "atomicMax"},
                                                  {Op::atomic_exchange, "atomicExch"}};
  const Expr pointer = cast({cell.type.scalar, Pointer::plain}, cell.operands[0]);
  return {op, cell.type, names.at(op) + "(&$0[$1], $2)", {pointer, cell.operands[1], cast(cell.type, value)}};
}

Statement assign(const Expr& target, const Expr& value) {
  return {.kind = Statement::Kind::assign, .target = target, .value = cast(target.type, value)};
}

Statement mix(const Expr& target, const Expr& value) { return assign(target, cast(Scalar::u32, target) * 3 + value); }

Statement evaluate(const Expr& value) { return {.kind = Statement::Kind::evaluate, .value = value}; }

Statement branch(const Expr& condition, Block body, Block other) {
  return {.kind = Statement::Kind::branch, .value = condition, .body = std::move(body), .other = std::move(other)};
}

Statement loop(const Expr& condition, Block body, Block step) {
  return {.kind = Statement::Kind::loop, .value = condition, .body = std::move(body), .other = std::move(step)};
}

Statement barrier() { return {.kind = Statement::Kind::barrier}; }

Block& operator+=(Block& block, const Block& more) {
  block.insert(block.end(), more.begin(), more.end());
  return block;
}

}  // namespace random_kernels
