// Random expressions.
#include "generator.h"

namespace random_kernels {

/// Returns a small value that is the same for all threads of a block.
Expr Generator::uniform(const Place& place) {
  const Expr& counter = place.is_together && !place.counters.empty() ? place.counters.back() : n_;
  return pick<Expr>({n_, block_, size_x_, 1U << below(7), below(40), element(table_, block_) % 50, counter});
}

/// Returns an index that is mostly linear in the thread's id, with the irregularities that real indices have.
Expr Generator::index(const Place& place, unsigned depth) {
  if (depth == 0) {
    const Expr& counter = place.counters.empty() ? thread_z_ : place.counters[below(place.counters.size())];
    return pick({thread_x_, thread_x_, thread_y_, t_, t_, id_, cursor_, counter});
  }
  const Expr inner = index(place, depth - 1);
  const Expr other = uniform(place);
  switch (below(14)) {
    case 0:
      return inner * (2 + below(4));
    case 1:
      return Expr(2000) - inner;
    case 2:
      return inner % (other + 1);
    case 3:
      return inner / (other + 1);
    case 4:
      return inner >> below(7);
    case 5:
      return inner & ((2U << below(8)) - 1);
    case 6:
      return inner ^ other;
    case 7:
      return cast(Scalar::u32, minimum(cast(Scalar::i32, inner), other));
    case 8:
      return cast(Scalar::u32, cast(Scalar::i32, inner % 9000) - other);
    case 9:
      return cast(Scalar::u32, cast(Scalar::u8, inner));
    case 10:
      return inner - other;
    case 11:
      return inner + thread_y_ * other;
    default:
      return inner + other;
  }
}

/// An index that is out of range belongs to a lane that is masked off, and must not be followed.
Expr Generator::load(const Place& place) {
  const Expr at = one_in(5) ? variable() : index(place, below(3));
  const auto if_in_range = [&](const Expr& loaded) { return select(at < 4096, cast(Scalar::u32, loaded), 0); };
  switch (below(7)) {
    case 0:
      return element(table_, at % 4096);
    case 1:
      return select(at + 2000 < 4000, element(advanced(table_, 2000), cast(Scalar::i32, at)), 1);
    case 2:
    case 3:
      return if_in_range(element(table_as(pick({Scalar::u8, Scalar::i8, Scalar::u16, Scalar::i16})), at));
    case 4:
      return if_in_range(element(table_as(Scalar::u64), at) >> 20);
    case 5: {
      const Expr pair = element(table_as(Scalar::pair), at);
      return if_in_range(Expr(Op::pair_x, {}, "$0.x", {pair}) - Expr(Op::pair_y, {}, "$0.y", {pair}));
    }
    default:
      return if_in_range(element(table_, at));
  }
}

/// Every operation here is correctly rounded. The products are exact, so fusing them with a sum changes nothing.
Expr Generator::float_value(const Expr& a) {
  const Expr small = cast(Scalar::f32, a % 999);
  switch (below(4)) {
    case 0:
      return {Op::fused_multiply_add, small.type, "fmaf($0, $1, $2)", {small, float_constant(1.375F), real_}};
    case 1:
      return real_ / (small + float_constant(1.5F));
    case 2:
      return {Op::square_root, small.type, "sqrtf($0)", {real_ + small}};
    default:
      return real_ * float_constant(0.5F) + small * float_constant(0.75F);
  }
}

Expr Generator::call(const Expr& a, const Expr& b) {
  if (one_in(3)) return {Op::call_recursive, {}, "recurse($0, $1)", {a, b, thread_x_}};
  return {Op::call_through_pointer, {}, "functions[$0]($1, $2)", {pick({v_[0], n_}) % 2, a, b, thread_y_}};
}

Expr Generator::value(const Place& place, unsigned depth) {
  if (depth == 0) {
    switch (below(7)) {
      case 0:
        return uniform(place);
      case 1:
        return index(place, 1);
      case 2:
        return load(place);
      case 3:
        return has(Feature::wrapping) ? wrapped_value(place) : variable();
      default:
        return variable();
    }
  }
  const Expr a = value(place, depth - 1);
  const Expr b = value(place, 0);
  if (has(Feature::calls) && one_in(4)) return call(a, b);
  if (has_private_array_ && one_in(5)) return element(own_, a % 6);
  if (has_floats_ && one_in(6)) return cast(Scalar::u32, cast(Scalar::i32, float_value(a)));
  switch (below(16)) {
    case 0:
      return pick({a / (b % 1000 + 1), a % (b % 1000 + 1)});
    case 1: {
      const Expr divisor = (cast(Scalar::i32, b % 2000) - 1000) | 2;
      return cast(Scalar::u32, pick({cast(Scalar::i32, a) / divisor, cast(Scalar::i32, a) % divisor}));
    }
    case 2:
      return cast(Scalar::u32, (cast(Scalar::u64, a) << (uniform(place) & 3)) / (cast(Scalar::u64, b) + 1));
    case 3:
    case 4:
      return pick({a << (b & 31), a >> (b & 31)});
    case 5:
    case 6:
      return select(condition(place), a, b);
    default:
      return pick({a + b, a - b, a * b, a ^ b, a & b, a | b});
  }
}

Expr Generator::uniform_condition(const Place& place) {
  const Expr left = uniform(place);
  return unequal((left + uniform(place) + n_) % 3, 0);
}

Expr Generator::condition(const Place& place) {
  const Expr left = one_in(2) ? index(place, below(2)) : variable() % 64;
  const Expr right = uniform(place);
  switch (below(7)) {
    case 0:
      return uniform_condition(place);
    case 1:
    case 2:
      return equal(left % (2 + below(3)), 0);
    case 3: {
      const Expr second = uniform_condition(place);
      return pick({both(left < 30, second), either(left < 30, second)});
    }
    case 4:
      return lane_ < 1 + below(31);
    default:
      return pick({left < right, right < left, left >= right, right >= left, unequal(left, right)});
  }
}

}  // namespace random_kernels
