// Random control flow, and the statements that have no file of their own.
#include "generator.h"
#include "inputs.h"

namespace random_kernels {

using Kind = Statement::Kind;

Block Generator::statement(const Place& place) {
  // Control flow gets rarer with depth, which keeps a kernel quick to compile.
  if (place.depth < 3 && one_in(2 + 3 * place.depth)) {
    const unsigned choice = below(12);
    if (choice == 0) return random_switch(place);
    if (choice == 1) return two_way_loop(place);
    return choice < 7 ? random_branch(place) : random_loop(place);
  }
  if (has(Feature::jumps) && one_in(place.counters.empty() ? 20 : 4)) return jump(place);
  if (may_exchange(place) && one_in(2)) return exchange(place);
  if (has(Feature::warp_operations) && place.may_rely_on_lockstep && one_in(2)) return warp_operation(place);
  if (has(Feature::barriers) && place.is_together && one_in(2)) return use_barrier(place);
  if (has(Feature::wrapping) && one_in(3)) return wrapped_statement(place);
  return simple_statement(place);
}

Block Generator::nested(Place place) {
  ++place.depth;
  Block block = statement(place);
  if (one_in(2)) block += statement(place);
  return block;
}

Block Generator::simple_statement(const Place& place) {
  const Expr target = variable();
  const Expr a = value(place, 1 + below(2));
  if (has_private_array_ && one_in(3)) return {assign(element(own_, value(place, 0) % 6), a)};
  if (has_floats_ && one_in(3)) return {assign(real_, float_value(a))};
  switch (below(9)) {
    case 0:
    case 1:
      return write_output(a);
    case 2:
      return {assign(cursor_, cursor_ + uniform(place))};
    case 3:
      return walk(place);
    case 4: {
      if (!place.may_signal) return write_output(a);
      const Expr totals = array({"totals", Space::global, Scalar::u32, 8});
      return {evaluate(atomic(Op::atomic_add, element(totals, pick({index(place, 0), n_}) % 8), a))};
    }
    default:
      return {mix(target, a)};
  }
}

Block Generator::write_output(const Expr& a) {
  switch (below(5)) {
    case 0:
      return {mix(element(output("words", Scalar::u32), id_), a)};
    case 1:
      return {mix(element(output("bytes", Scalar::u8), id_), a)};
    case 2: {
      const unsigned length = kBlocks * capacity_;
      return {mix(element(array({"reversed", Space::global, Scalar::u32, length}), Expr(length - 1) - id_), a)};
    }
    case 3:
      return {mix(element(output("sparse", Scalar::u32, 3), id_ * 3 + 1), a)};
    default: {
      const Expr pair = element(output("pairs", Scalar::pair), id_);
      return {assign(pair, {Op::make_pair, pair.type, "make_uint2($0, $1)", {a, {Op::pair_x, {}, "$0.x", {pair}}}})};
    }
  }
}

/// Reads a stretch of memory of the thread's own, and then a butterfly's partner.
Block Generator::walk(const Place& place) {
  Block block;
  const Expr target = variable();
  const Expr at = temporary(block, "at", value(place, 0) % 4000);
  const Expr end = temporary(block, "end", at + element(table_, at) % 9);
  return block + Block{loop(at < end, {assign(target, target + element(table_, at))}, {assign(at, at + 1)}),
                       mix(target, element(table_, id_ ^ (n_ * 9)))};
}

Block Generator::random_branch(Place place) {
  const bool is_uniform = one_in(3);
  const Expr test = is_uniform ? uniform_condition(place) : condition(place);
  place.is_together &= is_uniform;
  const Block body = nested(place);
  return {branch(test, body, one_in(3) ? nested(place) : Block{})};
}

Block Generator::random_loop(Place place) {
  Block block;
  const bool is_uniform = one_in(2);
  const Expr end = temporary(block, "end", is_uniform ? (uniform(place) + n_) % 4 + 1 : value(place, 0) % 5);
  const Expr counter = temporary(block, "i", 0);
  place.counters.push_back(counter);
  place.is_together &= is_uniform;
  return block + Block{loop(counter < end, nested(place), {assign(counter, counter + 1)})};
}

/// The cases touch only variables, since the race detector does not know that they have no order.
Block Generator::random_switch(const Place& place) {
  Statement choice{.kind = Kind::switch_on, .value = value(place, 0) % 5};
  for (const unsigned label : {0, 1, 3}) {
    const Expr target = variable();
    choice.body.push_back({Kind::case_of, below(2), label, {mix(target, value(place, 0))}});
  }
  return {choice};
}

/// A loop with two entries, which is not a natural one.
Block Generator::two_way_loop(const Place& place) {
  Block block;
  const Expr target = variable();
  const Expr left = temporary(block, "left", target % 4 + 1);
  block.push_back({.kind = Kind::two_way_loop,
                   .target = condition(place),
                   .value = unequal(left, 0),
                   .body = {assign(target, target + 11)},
                   .other = {assign(target, target * 5), assign(left, left - 1)}});
  return block;
}

Block Generator::jump(Place place) {
  const bool returns = place.counters.empty() || one_in(5);
  // Only a jump that all threads take leaves room for barriers in the loop.
  const bool is_uniform = !returns && place.is_together && has(Feature::barriers);
  Expr test = is_uniform ? uniform_condition(place) : condition(place);
  place.is_together = false;
  Block path;
  if (one_in(2)) path = may_exchange(place) ? exchange(place) : simple_statement(place);
  if (returns) {
    test = both(test, equal(v_[1] % 4, 0));
    path += epilogue();
  }
  path.push_back({.kind = returns ? Kind::return_now : pick({Kind::break_loop, Kind::continue_loop})});
  return {branch(test, path)};
}

Block Generator::warp_operation(const Place& place) {
  Block block;
  const Expr target = variable();
  const Expr mine = temporary(block, "mine", value(place, 1));
  if (one_in(3)) {
    const Expr vote = equal(mine % (2 + below(20)), 0);
    const Expr votes(Op::ballot, {Scalar::u64}, "uint64_t(__ballot($0))", {vote});
    const Expr any(Op::select, {}, "unsigned(__any($3))", {votes, 1, 0, vote});
    const Expr all(Op::select, {}, "unsigned(__all(!$3))", {votes, 0, 1, vote});
    return block + Block{mix(target, pick({votes % 1000003, votes % 1000003, any, all}))};
  }
  const Expr by = temporary(block, "by", value(place, 0) % 32);
  const auto [name, source] = pick<std::pair<std::string, Expr>>(
      {{"__shfl", by}, {"__shfl_up", lane_ - by}, {"__shfl_down", lane_ + by}, {"__shfl_xor", lane_ ^ by}});
  const std::string shuffle = name + "($0, $2)";
  if (place.is_together && one_in(2)) return block + Block{mix(target, {Op::shuffle, {}, shuffle, {mine, source, by}})};
  return block + Block{mix(target, {Op::shuffle_if_active, {}, "if_active(" + shuffle + ", $1)", {mine, source, by}})};
}

Block Generator::use_barrier(const Place& place) {
  const Expr target = variable();
  const Expr a = value(place, 1);
  if (one_in(4)) {
    Block block;
    const Expr count = temporary(block, "count", 0);
    return block + Block{{Kind::counting_barrier, count, a & 1}, mix(target, count)};
  }
  const Expr& cells = may_exchange(place) && one_in(2) ? scratch_[0] : staged_;
  return {assign(element(cells, t_), a), barrier(), mix(target, element(cells, index(place, 1) % threads_)), barrier()};
}

}  // namespace random_kernels
