// Shorthand for making trees, so that the generator reads like the code that it generates.
#pragma once

#include "tree.h"

namespace random_kernels {

Expr constant64(uint64_t value);
Expr float_constant(float value);
Expr cast(Type type, const Expr& value);
inline Expr cast(Scalar scalar, const Expr& value) { return cast(Type{scalar}, value); }

// The right operand is converted to the type of the left, which has 32 bits or more.
Expr operator+(const Expr& a, const Expr& b);
Expr operator-(const Expr& a, const Expr& b);
Expr operator*(const Expr& a, const Expr& b);
Expr operator/(const Expr& a, const Expr& b);
Expr operator%(const Expr& a, const Expr& b);
Expr operator&(const Expr& a, const Expr& b);
Expr operator|(const Expr& a, const Expr& b);
Expr operator^(const Expr& a, const Expr& b);
Expr operator<<(const Expr& a, const Expr& b);
Expr operator>>(const Expr& a, const Expr& b);
Expr minimum(const Expr& a, const Expr& b);
Expr operator<(const Expr& a, const Expr& b);
Expr operator>=(const Expr& a, const Expr& b);
Expr equal(const Expr& a, const Expr& b);
Expr unequal(const Expr& a, const Expr& b);

Expr both(const Expr& a, const Expr& b);
Expr either(const Expr& a, const Expr& b);
Expr select(const Expr& condition, const Expr& a, const Expr& b);

/// pointer[index], to read or to assign to.
Expr element(const Expr& pointer, const Expr& index);
/// The same, by way of a function that asks not to be inlined.
Expr element_by_call(const Expr& pointer, const Expr& index);
Expr advanced(const Expr& pointer, const Expr& elements);
Expr as_volatile(const Expr& pointer);
/// Applies an atomic operation other than compare-and-exchange to an `element`.
Expr atomic(Op op, const Expr& cell, const Expr& value);

Statement assign(const Expr& target, const Expr& value);
/// Folds a value into the target so that the order of such steps shows in the result.
Statement mix(const Expr& target, const Expr& value);
Statement evaluate(const Expr& value);
Statement branch(const Expr& condition, Block body, Block other = {});
Statement loop(const Expr& condition, Block body, Block step = {});
Statement barrier();

Block& operator+=(Block& block, const Block& more);
inline Block operator+(Block block, const Block& more) { return std::move(block += more); }

}  // namespace random_kernels
