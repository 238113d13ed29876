// Lanes of one warp pass values through memory with no barrier, relying on lockstep.
// Each scratch array has a cell for every thread of the block, and a warp keeps to the cells of its own threads.
#include "generator.h"
#include "inputs.h"

namespace random_kernels {

Block Generator::prepare_exchanges() {
  Block block;
  if (has(Feature::volatile_exchanges)) {
    is_scratch_global_ = true;
    const Expr cells = as_volatile(output("passed", Scalar::u32));
    scratch_.push_back(declare(block, "passed_here", advanced(cells, block_ * threads_)));
  }
  if (has(Feature::exchanges)) {
    if (one_in(3)) scratch_.push_back(array({"dynamic", Space::dynamic_shared, Scalar::u32, kDynamicSharedBytes / 4}));
    if (scratch_.empty() || one_in(3)) {
      const Scalar scalar = pick({Scalar::u32, Scalar::u32, Scalar::u32, Scalar::u8, Scalar::u16, Scalar::u64});
      scratch_.push_back(new_array("cells", Space::shared, scalar, capacity_));
    }
    if (scratch_.size() == 1 && one_in(4)) {
      scratch_.push_back(new_array("cells", Space::shared, Scalar::u32, capacity_));
    }
  }
  for (const Expr& pointer : scratch_) block.push_back(assign(element(pointer, t_), variable() + t_));
  // With no barrier here, the first read is itself an exchange.
  if (!scratch_.empty() && one_in(3)) block.push_back(barrier());
  return block;
}

bool Generator::may_exchange(const Place& place) const {
  return !scratch_.empty() && place.may_rely_on_lockstep && (place.may_signal || !is_scratch_global_);
}

/// The same pointer, often in a form that hides where it points.
Expr Generator::disguised(Block& block, const Expr& pointer) {
  Expr named = pointer;
  if (named.text == "dynamic" && one_in(2)) named.text += "_alias";
  const Expr integer = cast(Scalar::u64, named);
  const Expr hidden_zero = n_ / 100;
  switch (below(14)) {
    case 0:
      return temporary(block, "p", cast(named.type, integer + hidden_zero * 8));
    case 1:
      return temporary(block, "p", cast(named.type, integer ^ hidden_zero));
    case 2: {
      const Expr kept = new_array("kept", Space::thread, Scalar::u64, 2);
      block.push_back(assign(element(kept, hidden_zero), integer));
      return temporary(block, "p", cast(named.type, element(kept, n_ / 99)));
    }
    case 3:
      return as_volatile(named);
    default:
      return named;
  }
}

Expr Generator::cell(const Expr& pointer, const Expr& at) {
  return has(Feature::calls) && one_in(4) ? element_by_call(pointer, at) : element(pointer, at);
}

/// Returns a thread of the same warp, and a different one for each lane.
Expr Generator::permuted(const Place& place) {
  const Expr flipped = t_ ^ (1 + below(31));
  return pick({first_ + (lane_ + 1 + below(31)) % lanes_, first_ + (lane_ + uniform(place)) % lanes_,
               first_ + lanes_ - 1 - lane_, select(flipped < threads_, flipped, t_)});
}

/// Returns a thread of the same warp, which may be the same for several lanes.
Expr Generator::partner(const Place& place) {
  if (one_in(2)) return permuted(place);
  return pick({minimum(t_ ^ (1U << below(5)), threads_ - 1), first_ + variable() % lanes_, first_,
               t_ & (~0U << (1 + below(5))), select(equal(lane_, 0), t_, t_ - 1)});
}

/// One lane writes, and all read that address.
Block Generator::broadcast(const Place& place, const Expr& to, const Expr& from) {
  const Expr target = variable();
  const Expr a = value(place, 0);
  const Expr writer = equal(lane_, one_in(2) ? Expr(0) : uniform(place) % lanes_);
  if (one_in(2)) return {branch(writer, {assign(cell(to, first_), a)}), mix(target, cell(from, first_))};
  // An address that is the same for the whole block can serve only one warp.
  const Expr at = pick({Expr(0), n_ % 3});
  return {branch(t_ < pick({Expr(32), warp_size_}),
                 {branch(writer, {assign(element(to, at), a)}), mix(target, element(from, at))})};
}

/// A scan or a reduction in place, as old warp-synchronous code does it.
Block Generator::scan(const Expr& to, const Expr& from) {
  Block block;
  const Expr step = temporary(block, "step", 1);
  const bool looks_back = one_in(2);
  const Statement add = branch(looks_back ? lane_ >= step : lane_ + step < lanes_,
                               {mix(element(to, t_), element(from, looks_back ? t_ - step : t_ + step))});
  return block + Block{loop(step < pick({Expr(4), n_, warp_size_}), {add}, {assign(step, step * 2)})};
}

/// A loop that writes through one pointer and reads through another, while they advance or change places.
Block Generator::moving_pointers(const Place& place, const Expr& first) {
  Block block;
  const Expr target = variable();
  const Expr end = temporary(block, "end", one_in(2) ? n_ % 3 + 2 : variable() % 4);
  const Expr counter = temporary(block, "i", 0);
  Block body;
  Expr second = scratch_[below(scratch_.size())];
  if (second.type.scalar == first.type.scalar && one_in(2)) {
    const Type type = is_scratch_global_ ? as_volatile(first).type : first.type;
    const Expr p = temporary(block, "p", cast(type, first));
    const Expr q = temporary(block, "q", cast(type, second));
    body = {assign(element(p, t_), target + element(q, partner(place))), mix(target, element(p, partner(place)))};
    const Expr was = temporary(body, "was", p);
    body += {assign(p, q), assign(q, was)};
  } else {
    const Expr p = temporary(block, "p", advanced(first, t_));
    const Expr next = pick({advanced(p, 1), cast(p.type, cast(Scalar::u64, p) + bytes_of(p.type.scalar))});
    body = {branch(lane_ + counter + 1 < lanes_, {mix(element(p, 0), target), assign(p, next)}),
            mix(target, element(one_in(2) ? p : advanced(first, t_), 0))};
  }
  return block + Block{loop(counter < end, body, {assign(counter, counter + 1)})};
}

Block Generator::exchange(const Place& place) {
  Block block;
  const Expr memory = scratch_[below(scratch_.size())];
  const Expr to = disguised(block, memory);
  const Expr from = disguised(block, memory);
  const Expr target = variable();
  const Expr a = value(place, below(2));
  const auto write = [&](const Expr& at) { return Block{assign(cell(to, at), a)}; };
  const auto read = [&](const Expr& at) { return Block{mix(target, cell(from, at))}; };
  // Puts the parts in a row. Some go under a condition of their own, and some have other code between them.
  const auto in_order = [&](std::initializer_list<Block> parts) {
    for (const Block& part : parts) {
      block += one_in(5) ? Block{branch(condition(place), part)} : part;
      if (one_in(10)) block += simple_statement(place);
    }
    return block;
  };

  switch (below(14)) {
    case 0:
    case 1:
      return in_order({write(t_), read(partner(place))});
    case 2:
      return in_order({write(permuted(place)), read(t_)});
    case 3:
      return in_order({read(partner(place)), write(t_)});
    case 4:
      return in_order({write(t_), {mix(target, 1)}, write(permuted(place))});
    case 5:
      return in_order({{assign(element(to, t_), a + element(from, partner(place)))}});
    case 6:
    case 7:
      return block + broadcast(place, to, from);
    case 8: {
      if (memory.type.scalar != Scalar::u32) return in_order({write(t_), read(partner(place))});
      const Op op = pick({Op::atomic_add, Op::atomic_add, Op::atomic_or, Op::atomic_xor, Op::atomic_max});
      return in_order({{evaluate(atomic(op, element(to, partner(place)), a))}, read(partner(place))});
    }
    case 9:
      return block + scan(to, from);
    case 10:
    case 11:
      return block + moving_pointers(place, to);
    case 12: {
      // Some lanes write and then the others read. An optimiser would like to make one if and else of these.
      const Expr writes = temporary(block, "writes", condition(place));
      return block + Block{branch(writes, write(t_)), branch(equal(writes, 0), read(partner(place)))};
    }
    default:
      // Half an exchange, which pairs up with whatever else the kernel does.
      return block + (one_in(2) ? write(t_) : read(partner(place)));
  }
}

}  // namespace random_kernels
