// Indices that wrap round within a row of lanes, as uint8_t(threadIdx.x + 250) does.
// They look like a straight line to a vectoriser that forgets their width.
#include "generator.h"
#include "inputs.h"

namespace random_kernels {

struct Generator::Wrapping {
  Scalar scalar;
  /// The index before it is cut to `scalar`. It is unsigned, so that the sum is defined when it overflows.
  Expr sum;
  /// Where a window of valid indices starts: at the type's lowest value, or just short of its highest.
  uint64_t window = 0;

  Expr wrapped() const { return cast(scalar, sum); }
  Expr in_window(const Expr& index) const { return cast(Scalar::u64, index) - constant64(window); }
};

Generator::Wrapping Generator::wrapping(const Expr& rising, bool has_unit_step) {
  using enum Scalar;
  const Scalar scalar = pick({u8, i8, u16, i16, u32, i32, u64, i64});
  const unsigned bits = 8 * bytes_of(scalar);
  const uint64_t highest = ~uint64_t{0} >> (64 - bits + (is_signed(scalar) ? 1 : 0));
  const uint64_t lowest = is_signed(scalar) ? ~highest : 0;
  const Scalar wide = bits == 64 ? u64 : u32;

  const unsigned step = has_unit_step ? 1 : pick({1, 1, 2, 3});
  const bool falls = one_in(4);
  const unsigned lead = below(14) * step;  // How far from the edge the first lane is.
  const uint64_t start = falls ? lowest + lead : highest - lead;
  Expr origin = bits == 64 ? constant64(start) : Expr(static_cast<unsigned>(start));
  // Half the time the compiler cannot see where the edge falls.
  if (one_in(2)) origin = falls ? origin + n_ : origin - n_;
  const Expr distance = step == 1 ? rising : cast(wide, rising) * step;
  return {scalar, falls ? origin - distance : origin + distance, bits == 8 || one_in(2) ? lowest : highest - 50};
}

Expr Generator::wrapped_read(const Wrapping& wraps, const Expr& wrapped) {
  const Expr table = table_as(pick({Scalar::u32, Scalar::u32, Scalar::u16, Scalar::u8}));
  if (bytes_of(wraps.scalar) <= 2 && !one_in(4)) {
    return cast(Scalar::u32, element(is_signed(wraps.scalar) ? advanced(table, kTableWords / 2) : table, wrapped));
  }
  // No array is as long as a wide type's range, so only the lanes on one side of the edge read.
  const Expr at = wraps.in_window(wrapped);
  return select(at < 4096, cast(Scalar::u32, element(table, at)), 1);
}

Expr Generator::wrapped_value(const Place& place) {
  const Expr rising = pick({thread_x_, t_, index(place, 0)});
  const Wrapping wraps = wrapping(rising, false);
  const Expr widened = cast(is_signed(wraps.scalar) ? Scalar::i64 : Scalar::u64, wraps.wrapped());
  switch (below(8)) {
    case 0:
      return element(table_, cast(Scalar::u64, widened) % 4093);
    case 1:
      return cast(Scalar::u32, widened < 100);
    case 2:
      return cast(Scalar::u32, widened >> (8 * bytes_of(wraps.scalar) - 4));
    default:
      return wrapped_read(wraps, wraps.wrapped());
  }
}

Block Generator::wrapped_statement(const Place& place) {
  Block block;
  const Expr target = variable();
  const Wrapping wraps = wrapping(t_, true);
  switch (below(3)) {
    case 0: {
      const unsigned length = bytes_of(wraps.scalar) == 1 ? 256 : 64;
      const Expr cells = new_array("wrapped", Space::global, Scalar::u32, kBlocks * length);
      const Expr at = temporary(block, "at", wraps.in_window(wraps.wrapped()));
      return block + Block{branch(at < length, {mix(element(advanced(cells, block_ * length), at), target)})};
    }
    case 1: {
      // Each lane's counter wraps in another iteration.
      const Expr counter = temporary(block, "i", wraps.wrapped());
      const Expr end = temporary(block, "end", cast(wraps.scalar, wraps.sum + uniform(place) % 5 + 1));
      return block + Block{loop(unequal(counter, end), {mix(target, wrapped_read(wraps, counter))},
                                {assign(counter, cast(wraps.sum.type, counter) + 1)})};
    }
    default:
      return {mix(target, wrapped_value(place))};
  }
}

}  // namespace random_kernels
