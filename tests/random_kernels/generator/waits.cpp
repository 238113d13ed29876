// Threads that spin until another sets a flag or frees a lock.
//
// The race detector cannot judge these, so each is built to end with one result under any fair schedule: a flag is
// set once, from 0, by one thread; no thread waits for one that waits for it; and updates under a lock commute.
#include "generator.h"
#include "inputs.h"

namespace random_kernels {
namespace {

Statement fence() { return evaluate({Op::constant, {}, "__threadfence()"}); }

Statement in_turns(const Expr& rank, Block body) {
  return {.kind = Statement::Kind::in_turns, .value = cast(Scalar::u32, rank), .body = std::move(body)};
}

}  // namespace

struct Generator::Flags {
  Expr cells;  // One for each thread of the block.
  bool is_atomic = false;
  /// The flag is the message itself, unless the message is written to `payload` before the flag is set.
  bool has_payload = false;
  Expr payload;
};

/// A new array with a word for each thread of the block. One in shared memory is ready after the next barrier.
Expr Generator::zeroed_words(Block& setup, bool is_shared, const std::string& stem) {
  if (is_shared) {
    Expr words = new_array(stem, Space::shared, Scalar::u32, capacity_);
    setup.push_back(assign(element(words, t_), 0));
    return words;
  }
  const Expr words = output(stem + std::to_string(kernel_.arrays.size()), Scalar::u32);
  return temporary(setup, stem + "_here", advanced(words, block_ * threads_));
}

Expr Generator::poll(const Flags& flags, const Expr& source) {
  const Expr flag = element(flags.cells, source);
  const auto spelled = [&](const char* text) { return Expr(Op::element, {}, text, flag.operands); };
  if (!flags.is_atomic) return one_in(4) ? spelled("read_flag($0, $1)") : element(as_volatile(flags.cells), source);
  return pick({atomic(Op::atomic_add, flag, 0), atomic(Op::atomic_or, flag, 0),
               spelled("__hip_atomic_load(&$0[$1], __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT)")});
}

/// Sets `seen` to what was polled, often by a detour that hides why the loop ends.
Block Generator::look(const Expr& seen, const Expr& polled) {
  const Expr hidden_zero = n_ / 100;
  switch (below(5)) {
    case 0: {
      const Expr relay = new_array("relay", Space::shared, Scalar::u32, capacity_);
      return {assign(element(relay, t_), polled), assign(seen, element(relay, t_ + hidden_zero))};
    }
    case 1: {
      const Expr relay = new_array("relay", Space::thread, Scalar::u32, 2);
      return {assign(element(relay, hidden_zero), polled), assign(seen, element(relay, n_ / 99))};
    }
    default:
      return {assign(seen, polled)};
  }
}

/// Waits for a thread's flag, and leaves its message in `seen`, which starts as 0.
Block Generator::spin(const Flags& flags, const Expr& seen, const Expr& source) {
  const Block body = look(seen, poll(flags, source));
  return Block{loop(equal(seen, 0), body)} + receive(flags, seen, source);
}

Block Generator::signal(const Flags& flags, const Expr& message) {
  Block block;
  if (flags.has_payload) block = {assign(element(as_volatile(flags.payload), t_), message), fence()};
  const Expr raised = flags.has_payload ? Expr(1) : message | 1;
  if (!flags.is_atomic) return block + Block{assign(element(as_volatile(flags.cells), t_), raised)};
  const Op op = pick({Op::atomic_exchange, Op::atomic_add, Op::atomic_max});
  return block + Block{evaluate(atomic(op, element(flags.cells, t_), raised))};
}

Block Generator::receive(const Flags& flags, const Expr& seen, const Expr& source) {
  if (!flags.has_payload) return {};
  return {fence(), assign(seen, element(as_volatile(flags.payload), source))};
}

/// Each thread waits for the one a stride before it, and passes the message on, after its loop or inside it.
Statement Generator::chain(const Flags& flags, const Expr& mine, bool is_in_warp) {
  Block block;
  const Expr stride = is_in_warp ? Expr(pick({1, 1, 3, 16})) : warp_size_;
  const bool runs_backwards = one_in(2);
  const Expr rank = runs_backwards ? threads_ - 1 - t_ : t_;
  const Expr source = runs_backwards ? t_ + stride : t_ - stride;
  const Expr waits = rank >= stride;
  const Expr seen = temporary(block, "seen", 0);
  const Block pass_on = signal(flags, seen * 3 + mine);
  if (one_in(2)) {
    block += Block{branch(waits, spin(flags, seen, source))} + pass_on;
  } else {
    const Expr done = temporary(block, "done", 0);
    Block when_set = flags.has_payload ? Block{branch(waits, receive(flags, seen, source))} + pass_on : pass_on;
    when_set.push_back(one_in(2) ? assign(done, 1) : Statement{.kind = Statement::Kind::break_loop});
    const Block body = look(seen, select(waits, poll(flags, source), 1));
    block.push_back(loop(equal(done, 0), body + Block{branch(unequal(seen, 0), when_set)}));
  }
  return in_turns(rank, block + Block{mix(variable(), seen)});
}

/// Threads that are their own source set their flag in one side of a branch, and the rest wait in the other.
Statement Generator::wait_for_other_branch(const Flags& flags, const Expr& mine, bool is_in_warp, bool may_shuffle) {
  Block block;
  const bool shuffles = may_shuffle && one_in(2);
  const Expr last_lane = first_ + lanes_ - 1;
  Expr source;
  if (!is_in_warp) {
    source = pick({select(t_ < warp_size_, t_, n_), select(first_ + warp_size_ < threads_, threads_ - 1, t_)});
  } else {
    source = shuffles ? last_lane : pick({last_lane, first_, t_ - t_ % 5, minimum(t_ | 1, threads_ - 1)});
  }
  const Expr seen = temporary(block, "seen", 0);
  Block waiting;
  if (shuffles) {
    // Lane 0 looks for its warp, whose waiting lanes all have the same source.
    const Expr polled = select(equal(lane_, 0), poll(flags, source), 0);
    const Statement spread = assign(seen, {Op::shuffle, {}, "__shfl($0, $1)", {seen, 0}});
    waiting = Block{loop(equal(seen, 0), {assign(seen, polled), spread})} + receive(flags, seen, source);
  } else {
    waiting = spin(flags, seen, source);
  }
  const Block setting = signal(flags, mine);
  const Expr waits = unequal(source, t_);
  block.push_back(one_in(2) ? branch(waits, waiting, setting) : branch(equal(source, t_), setting, waiting));
  return in_turns(waits, block + Block{mix(variable(), seen)});
}

/// Every thread sets its flag, and then waits for any other.
Statement Generator::meet(const Flags& flags, const Expr& mine) {
  Block block = signal(flags, mine);
  const Expr source = temporary(block, "source", index(top_, 1) % threads_);
  const Expr seen = temporary(block, "seen", 0);
  block += spin(flags, seen, source);
  return in_turns(0, block + Block{mix(variable(), seen)});
}

/// Adds to an element of `flags.payload` under the lock of the same index in `flags.cells`.
Statement Generator::locked_update(const Flags& flags, const Expr& mine, const Expr& tickets) {
  Block block;
  const Expr which = temporary(block, "which", pick({Expr(0), t_ % 3, mine % 2, t_ / 16}));
  const Expr lock = element(flags.cells, which);
  const Expr total = element(as_volatile(flags.payload), which);
  const Block update = {fence(), assign(total, pick({total + mine, total ^ mine})), fence()};
  const Expr was_held =
      pick({Expr(Op::atomic_compare_exchange, {}, "atomicCAS(&$0[$1], $2, $3)", {flags.cells, which, 0, 1}),
            atomic(Op::atomic_exchange, lock, 1)});
  const Block release = {evaluate(atomic(Op::atomic_exchange, lock, 0))};
  switch (below(3)) {
    case 0:
      block += Block{loop(unequal(was_held, 0), {})} + update + release;
      break;
    case 1: {
      const Expr done = temporary(block, "done", 0);
      block.push_back(loop(equal(done, 0), {branch(equal(was_held, 0), update + release + Block{assign(done, 1)})}));
      break;
    }
    default: {
      // A ticket lock: `lock` is the number now served.
      const Expr ticket = temporary(block, "ticket", atomic(Op::atomic_add, element(tickets, which), 1));
      block += Block{loop(unequal(poll(flags, which), ticket), {})} + update;
      block.push_back(evaluate(atomic(Op::atomic_add, lock, 1)));
    }
  }
  return in_turns(t_, one_in(3) ? Block{branch(condition(top_), block)} : block);
}

/// A top-level statement that waits. It changes `place` to say what may follow it.
Block Generator::wait(Place& place) {
  std::vector<Feature> kinds;
  for (const Feature kind : {Feature::waits_in_warp, Feature::waits_across_warps, Feature::locks}) {
    if (has(kind)) kinds.push_back(kind);
  }
  const Feature kind = kinds[below(kinds.size())];
  const bool is_shared = one_in(2);

  Block block;
  if (!place.may_signal) {
    block.push_back(barrier());
    place = {};
  }
  Flags flags{.cells = zeroed_words(block, is_shared, "flags"), .is_atomic = one_in(2)};
  flags.has_payload = kind == Feature::locks || one_in(3);
  if (flags.has_payload) flags.payload = zeroed_words(block, is_shared, "payload");
  const Expr tickets = kind == Feature::locks ? zeroed_words(block, is_shared, "tickets") : Expr();
  if (is_shared) {
    block.push_back(barrier());
    place = {};
  }
  const Expr mine = temporary(block, "mine", value(place, below(2)));

  const bool is_in_warp = kind == Feature::waits_in_warp;
  if (kind == Feature::locks) {
    block.push_back(locked_update(flags, mine, tickets));
  } else if (one_in(8)) {
    block.push_back(meet(flags, mine));
  } else if (one_in(2)) {
    block.push_back(chain(flags, mine, is_in_warp));
  } else {
    block.push_back(wait_for_other_branch(flags, mine, is_in_warp, place.may_rely_on_lockstep));
  }

  place = {.may_rely_on_lockstep = false};
  // A total in shared memory shows only if it is read, and it is complete only after a barrier.
  const bool has_shared_total = kind == Feature::locks && is_shared;
  if (has_shared_total || one_in(4)) {
    block.push_back(barrier());
    place = {};
  }
  if (has_shared_total) block.push_back(mix(variable(), element(flags.payload, t_)));
  return block;
}

}  // namespace random_kernels
