// Makes a random kernel from a seed.
//
// The generator aims at kernels with one right result, but need not be sure. It tries each top-level statement in the
// interpreter, with every shape and warp size, and drops those that leave the result undefined.
//
// A seed must give the same kernel whichever compiler builds this. So no two arguments of one call or operator draw
// random numbers, since their order is unspecified. The items of a braced list may.
#pragma once

#include <array>
#include <random>
#include <set>

#include "build.h"

namespace random_kernels {

/// The kinds of code that can be left out, to look past a known fault.
enum class Feature {
  exchanges,
  volatile_exchanges,
  waits_in_warp,
  waits_across_warps,
  locks,
  wrapping,
  warp_operations,
  barriers,
  calls,
  jumps
};

/// Where a statement stands, which decides what it may do.
struct Place {
  unsigned depth = 0;
  std::vector<Expr> counters;  // Of the loops around it.
  bool is_together = true;     // All running threads of the block are likely to get here together.
  // After a wait, lanes are in lockstep again only where nothing that another could be waiting for lies ahead of the
  // next barrier. So up to that barrier, statements first lack the one permission and then the other.
  bool may_rely_on_lockstep = true;
  bool may_signal = true;  // With a volatile or atomic write to global memory.
};

class Generator {
 public:
  Generator(unsigned seed, const std::set<Feature>& left_out);

  Kernel generate() &&;

 private:
  // generator.cpp: the kernel as a whole.
  unsigned below(size_t limit) { return random_() % limit; }
  bool one_in(unsigned count) { return below(count) == 0; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  bool has(Feature feature) const { return features_.contains(feature); }
  void choose_features(const std::set<Feature>& left_out);
  void choose_shapes(bool reaches_any_shape);
  /// Appends the declaration of a new variable, and returns the variable.
  Expr declare(Block& block, const std::string& name, const Expr& value);
  Expr temporary(Block& block, const std::string& stem, const Expr& value);
  /// A pointer to the array of this name, which is made if there is none yet.
  Expr array(const Array& wanted);
  Expr new_array(const std::string& stem, Space space, Scalar scalar, unsigned length);
  Expr output(const std::string& name, Scalar scalar, unsigned per_thread = 1);
  Block prologue();
  Block epilogue();
  enum class Wanted { any, exchange, wait };
  void add_statement(Wanted wanted);
  bool is_defined() const;
  bool try_to_add(const Block& block);

  // expressions.cpp. None of these reads memory that another thread writes.
  Expr variable() { return v_[below(v_.size())]; }
  Expr uniform(const Place& place);
  Expr index(const Place& place, unsigned depth);
  Expr table_as(Scalar scalar) const { return cast({scalar, Pointer::to_const}, table_); }
  Expr load(const Place& place);
  Expr float_value(const Expr& a);
  Expr call(const Expr& a, const Expr& b);
  Expr value(const Place& place, unsigned depth);
  Expr uniform_condition(const Place& place);
  Expr condition(const Place& place);

  // statements.cpp
  Block statement(const Place& place);
  Block nested(Place place);
  Block simple_statement(const Place& place);
  Block write_output(const Expr& a);
  Block walk(const Place& place);
  Block random_branch(Place place);
  Block random_loop(Place place);
  Block random_switch(const Place& place);
  Block two_way_loop(const Place& place);
  Block jump(Place place);
  Block warp_operation(const Place& place);
  Block use_barrier(const Place& place);

  // wrapping.cpp
  struct Wrapping;
  Wrapping wrapping(const Expr& rising, bool has_unit_step);
  Expr wrapped_read(const Wrapping& wraps, const Expr& wrapped);
  Expr wrapped_value(const Place& place);
  Block wrapped_statement(const Place& place);

  // exchanges.cpp
  Block prepare_exchanges();
  bool may_exchange(const Place& place) const;
  Expr disguised(Block& block, const Expr& pointer);
  Expr cell(const Expr& pointer, const Expr& at);
  Expr permuted(const Place& place);
  Expr partner(const Place& place);
  Block exchange(const Place& place);
  Block broadcast(const Place& place, const Expr& to, const Expr& from);
  Block scan(const Expr& to, const Expr& from);
  Block moving_pointers(const Place& place, const Expr& first);

  // waits.cpp
  struct Flags;
  Block wait(Place& place);
  Expr zeroed_words(Block& setup, bool is_shared, const std::string& stem);
  Expr poll(const Flags& flags, const Expr& source);
  Block look(const Expr& seen, const Expr& polled);
  Block spin(const Flags& flags, const Expr& seen, const Expr& source);
  Block signal(const Flags& flags, const Expr& message);
  Block receive(const Flags& flags, const Expr& seen, const Expr& source);
  Statement chain(const Flags& flags, const Expr& mine, bool is_in_warp);
  Statement wait_for_other_branch(const Flags& flags, const Expr& mine, bool is_in_warp, bool may_shuffle);
  Statement meet(const Flags& flags, const Expr& mine);
  Statement locked_update(const Flags& flags, const Expr& mine, const Expr& tickets);

  std::mt19937 random_;
  std::set<Feature> features_;
  Kernel kernel_;
  Place top_;                  // Where the next top-level statement stands.
  unsigned statements_ = 0;    // How many the kernel gets at the top level.
  unsigned capacity_ = 0;      // The threads of its largest block, rounded up to whole warps.
  std::vector<Expr> scratch_;  // The arrays through which lanes exchange values.
  bool is_scratch_global_ = false;
  bool has_private_array_ = false;
  bool has_floats_ = false;

  // What the kernel's code can name.
  const Expr thread_x_{Op::variable, {}, "threadIdx.x", {}, kThreadX};
  const Expr thread_y_{Op::variable, {}, "threadIdx.y", {}, kThreadY};
  const Expr thread_z_{Op::variable, {}, "threadIdx.z", {}, kThreadZ};
  const Expr size_x_{Op::variable, {}, "blockDim.x", {}, kSizeX};
  const Expr size_y_{Op::variable, {}, "blockDim.y", {}, kSizeY};
  const Expr size_z_{Op::variable, {}, "blockDim.z", {}, kSizeZ};
  const Expr block_{Op::variable, {}, "blockIdx.x", {}, kBlock};
  const Expr warp_size_{Op::variable, {}, "unsigned(warpSize)", {}, kWarpSize};
  const Expr n_{Op::variable, {}, "n", {}, kArgument};
  Expr threads_, t_, id_;      // The block's size, and the thread's number in the block and in the grid.
  Expr lane_, first_, lanes_;  // The thread's number in its warp, that warp's first thread, and how many it has.
  std::array<Expr, 4> v_;
  Expr cursor_, real_, table_, own_, staged_;
};

}  // namespace random_kernels
