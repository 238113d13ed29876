// The interpreter. It runs a block's threads statement by statement, under a mask of active threads.
#include "interpret.h"

#include <algorithm>
#include <climits>
#include <map>
#include <numeric>
#include <utility>

#include "arithmetic.h"
#include "arrays.h"
#include "inputs.h"
#include "races.h"
#include "undefined.h"

namespace random_kernels {
namespace {

/// The mask, as the numbers of the active threads in rising order.
using Threads = std::vector<unsigned>;

Threads merged(const Threads& a, const Threads& b) {
  Threads all(a.size() + b.size());
  std::ranges::merge(a, b, all.begin());
  return all;
}

class Interpreter {
 public:
  Interpreter(const Kernel& kernel, Shape shape, unsigned warp_size)
      : kernel_(kernel),
        shape_(shape),
        warp_size_(warp_size),
        memory_(kernel.arrays, shape.threads()),
        races_(warp_size) {}

  std::vector<uint8_t> launch() {
    for (unsigned block = 0; block < kBlocks; ++block) {
      begin_block(block);
      run(kernel_.body);
    }
    return memory_.global_bytes();
  }

 private:
  /// Any loop that takes longer is waiting for something that never comes.
  static constexpr unsigned kMostIterations = 100;

  struct Loop {
    unsigned depth;  // Each iteration is a construct of its own, one deeper.
    Threads left, continued;
  };

  void begin_block(unsigned block) {
    memory_.begin_block();
    races_.begin_block();
    living_ = shape_.threads();
    active_.resize(living_);
    std::iota(active_.begin(), active_.end(), 0);
    variables_.assign(living_ * kernel_.slots, 0);
    const auto [x, y, z] = shape_;
    for (const unsigned t : active_) {
      const std::array<unsigned, kFirstFree> given = {t % x, t / x % y,  t / x / y,       x, y, z,
                                                      block, warp_size_, kernel_.argument};
      std::ranges::copy(given, &variable(0, t));
    }
  }

  // Expressions, for one thread at a time.

  uint64_t& variable(uint64_t slot, unsigned thread) { return variables_[thread * kernel_.slots + slot]; }

  uint64_t value_of(const Expr& expr, unsigned thread, bool is_used = true) {
    if (expr.op == Op::constant) return expr.number;
    if (expr.op == Op::variable) return variable(expr.number, thread);
    if (expr.op == Op::select) return value_of(expr.operands[value_of(expr.operands[0], thread) ? 1 : 2], thread);
    if (expr.op >= Op::ballot) return warp_operation(expr, thread);

    Operands operands{};
    for (size_t at = 0; at < expr.operands.size(); ++at) operands[at] = value_of(expr.operands[at], thread);
    if (expr.op < Op::element) return compute(expr, operands);

    const uint64_t address = operands[0] + operands[1] * bytes_of(expr.type.scalar);
    const uint64_t old = memory_.read(address, expr.type.scalar, thread);
    if (expr.op == Op::element) {
      note(expr, address, Access::Kind::read, thread);
    } else {
      const bool commutes = !is_used && expr.op < Op::atomic_exchange;
      note(expr, address, commutes ? Access::Kind::commuting_update : Access::Kind::write, thread);
      memory_.write(address, expr.type.scalar, thread, atomic_update(expr.op, old, operands));
    }
    return old;
  }

  void note(const Expr& access, uint64_t address, Access::Kind kind, unsigned thread) {
    const Space space = memory_.space_of(address);
    if (space == Space::table || space == Space::thread || is_taking_turns_) return;
    const bool is_plain = access.op == Op::element && access.operands[0].type.pointer != Pointer::to_volatile;
    races_.note(address, space == Space::global, {kind, thread, space != Space::global || !is_plain, access.op});
  }

  /// A shuffle's operands are the value and the lane to read. A lane outside the warp means the thread's own.
  uint64_t warp_operation(const Expr& expr, unsigned thread) {
    ++warp_operations_;
    const unsigned first = thread - thread % warp_size_;
    if (expr.op == Op::ballot) {
      uint64_t votes = 0;
      for (auto at = std::ranges::lower_bound(active_, first); at != active_.end() && *at < first + warp_size_; ++at) {
        if (value_of(expr.operands[0], *at)) votes |= uint64_t{1} << (*at - first);
      }
      return votes;
    }
    const uint64_t lane = value_of(expr.operands[1], thread);
    const unsigned source = lane < warp_size_ ? first + lane : thread;
    if (std::ranges::binary_search(active_, source)) return value_of(expr.operands[0], source);
    require(expr.op == Op::shuffle_if_active, "a shuffle reads a lane that is not active");
    return 0;
  }

  // Statements, for all active threads at once.

  std::vector<uint64_t> values_of(const Expr& expr, bool is_used = true) {
    races_.step();
    std::vector<uint64_t> values;
    values.reserve(active_.size());
    for (const unsigned thread : active_) values.push_back(value_of(expr, thread, is_used));
    return values;
  }

  void store(const Expr& target, const std::vector<uint64_t>& values) {
    if (target.op == Op::variable) {
      for (size_t at = 0; at < active_.size(); ++at) variable(target.number, active_[at]) = values[at];
      return;
    }
    const std::vector<uint64_t> pointers = values_of(target.operands[0]);
    const std::vector<uint64_t> indices = values_of(target.operands[1]);
    races_.step();
    for (size_t at = 0; at < active_.size(); ++at) {
      const uint64_t address = pointers[at] + indices[at] * bytes_of(target.type.scalar);
      note(target, address, Access::Kind::write, active_[at]);
      memory_.write(address, target.type.scalar, active_[at], values[at]);
    }
  }

  /// Keeps active the threads for which the condition holds, and returns the others.
  Threads keep_if(const Expr& condition) {
    const std::vector<uint64_t> values = values_of(condition);
    Threads kept, others;
    for (size_t at = 0; at < active_.size(); ++at) (values[at] ? kept : others).push_back(active_[at]);
    active_ = std::move(kept);
    return others;
  }

  /// Runs a side of a branch or the body of a loop. If no thread gets to its end, it is a path that jumps away.
  void run_path(const Block& body, bool is_side) {
    if (active_.empty()) return;
    const RaceDetector::Time begin = races_.step();
    const uint64_t operations_before = warp_operations_;
    const unsigned outer_jump = std::exchange(outermost_jump_, UINT_MAX);
    run(body);
    if (active_.empty()) {
      races_.may_be_delayed(begin, outermost_jump_);
      // Lanes that leave a loop in different iterations may or may not meet on their way out.
      const bool leaves_others =
          !loops_.empty() && outermost_jump_ <= loops_.back().depth && (is_side || !loops_.back().continued.empty());
      require(!leaves_others || warp_operations_ == operations_before, "a warp operation is on the way out of a loop");
    }
    outermost_jump_ = std::min(outermost_jump_, outer_jump);
  }

  void run_branch(const Statement& branch) {
    const unsigned depth = ++depth_;
    const Threads others = keep_if(branch.value);
    const RaceDetector::Time begin = races_.step();
    run_path(branch.body, true);
    races_.may_be_delayed(begin, depth);
    const Threads done = std::exchange(active_, others);
    run_path(branch.other, true);
    active_ = merged(active_, done);
    races_.end_construct(depth_--);
  }

  void run_loop(const Statement& loop) {
    loops_.push_back({++depth_});
    for (unsigned iteration = 0; !active_.empty(); ++iteration) {
      require(iteration < kMostIterations, "a loop does not end");
      loops_.back().left = merged(loops_.back().left, keep_if(loop.value));
      ++depth_;
      run_path(loop.body, false);
      races_.end_construct(depth_--);
      active_ = merged(active_, std::exchange(loops_.back().continued, {}));
      run(loop.other);
    }
    active_ = loops_.back().left;
    loops_.pop_back();
    races_.end_construct(depth_--);
  }

  void run_two_way_loop(const Statement& loop) {
    const Threads all = active_;
    const Threads from_top = keep_if(loop.target);
    for (Threads inside = std::exchange(active_, from_top); !active_.empty() || !inside.empty(); inside.clear()) {
      run(loop.body);
      active_ = merged(active_, inside);
      run(loop.other);
      keep_if(loop.value);
    }
    active_ = all;
  }

  void run_switch(const Statement& choice) {
    const std::vector<uint64_t> values = values_of(choice.value);
    const Threads all = std::exchange(active_, {});
    for (const Statement& option : choice.body) {
      Threads entering;
      for (size_t at = 0; at < all.size(); ++at) {
        if (values[at] == option.value.number) entering.push_back(all[at]);
      }
      active_ = merged(active_, entering);
      run(option.body);
      if (option.target.number != 0) active_.clear();
    }
    active_ = all;
  }

  /// Waits are races by design. They keep to arrays of their own, which the detector is not shown meanwhile.
  void run_in_turns(const Statement& waits) {
    const std::vector<uint64_t> ranks = values_of(waits.value);
    const Threads all = active_;
    std::map<uint64_t, Threads> turns;
    for (size_t at = 0; at < all.size(); ++at) turns[ranks[at]].push_back(all[at]);
    is_taking_turns_ = true;
    for (const auto& [rank, threads] : turns) {
      active_ = threads;
      run(waits.body);
    }
    is_taking_turns_ = false;
    active_ = all;
  }

  void jump(unsigned depth, Threads& waiting_there) {
    outermost_jump_ = std::min(outermost_jump_, depth);
    waiting_there = merged(waiting_there, std::exchange(active_, {}));
  }

  void pass_barrier() {
    require(active_.size() == living_, "a barrier is in divergent code");
    races_.pass_barrier();
  }

  void run(const Statement& statement) {
    using enum Statement::Kind;
    switch (statement.kind) {
      case declare:
      case assign:
        return store(statement.target, values_of(statement.value));
      case evaluate:
        values_of(statement.value, false);
        return;
      case branch:
        return run_branch(statement);
      case loop:
        return run_loop(statement);
      case two_way_loop:
        return run_two_way_loop(statement);
      case switch_on:
        return run_switch(statement);
      case case_of:
        throw std::logic_error("a case is outside a switch");
      case break_loop:
        return jump(loops_.back().depth, loops_.back().left);
      case continue_loop:
        return jump(loops_.back().depth + 1, loops_.back().continued);
      case return_now:
        outermost_jump_ = 0;
        living_ -= std::exchange(active_, {}).size();
        return;
      case barrier:
        return pass_barrier();
      case counting_barrier: {
        const uint64_t count = active_.size() - std::ranges::count(values_of(statement.value), 0);
        pass_barrier();
        return store(statement.target, std::vector(active_.size(), count));
      }
      case in_turns:
        return run_in_turns(statement);
    }
  }

  void run(const Block& block) {
    for (const Statement& statement : block) {
      if (!active_.empty()) run(statement);
    }
  }

  const Kernel& kernel_;
  Shape shape_;
  unsigned warp_size_;
  Memory memory_;
  RaceDetector races_;
  std::vector<uint64_t> variables_;
  Threads active_;
  size_t living_ = 0;  // The threads that have not returned.
  std::vector<Loop> loops_;
  unsigned depth_ = 0;                  // How many branches, loops and iterations are open. The kernel is at 0.
  unsigned outermost_jump_ = UINT_MAX;  // The depth of the outermost construct that the current path jumped out of.
  uint64_t warp_operations_ = 0;
  bool is_taking_turns_ = false;
};

}  // namespace

std::vector<uint8_t> interpret(const Kernel& kernel, Shape shape, unsigned warp_size) {
  return Interpreter(kernel, shape, warp_size).launch();
}

}  // namespace random_kernels
