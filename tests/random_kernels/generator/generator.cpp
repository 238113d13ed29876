// Generates a kernel as a whole: its features, its block shapes and its top-level statements.
#include "generator.h"

#include <algorithm>

#include "inputs.h"
#include "interpret.h"
#include "undefined.h"

namespace random_kernels {

Generator::Generator(unsigned seed, const std::set<Feature>& left_out) : random_(seed) {
  kernel_.seed = seed;
  kernel_.argument = 2 + below(7);
  choose_features(left_out);
  // The code for any shape comes after four other compilations, so few kernels get there, and those are shorter.
  const bool reaches_any_shape = seed % 8 == 0;
  choose_shapes(reaches_any_shape);
  statements_ = (reaches_any_shape ? 2 : 3) + below(3);
}

/// Each kernel has only some features. One warp operation, say, fixes the vector width for the whole of it.
void Generator::choose_features(const std::set<Feature>& left_out) {
  using enum Feature;
  constexpr std::pair<Feature, unsigned> kPercentages[] = {{exchanges, 45},
                                                           {volatile_exchanges, 12},
                                                           {waits_in_warp, 10},
                                                           {waits_across_warps, 5},
                                                           {locks, 5},
                                                           {wrapping, 40},
                                                           {warp_operations, 25},
                                                           {barriers, 35},
                                                           {calls, 25},
                                                           {jumps, 75}};
  for (const auto& [feature, percentage] : kPercentages) {
    if (below(100) < percentage && !left_out.contains(feature)) features_.insert(feature);
  }
  has_private_array_ = one_in(4);
  has_floats_ = one_in(3);
}

void Generator::choose_shapes(bool reaches_any_shape) {
  // The CPU back end's code for any shape has two forms. One serves blocks in which no warp spans two rows.
  std::vector<Shape> whole_rows = {{256}, {32, 3}, {77},  {64}, {3},        {33},
                                   {100}, {64, 2}, {130}, {32}, {64, 1, 3}, {45}};
  std::vector<Shape> others = {{16, 8}, {8, 4, 3}, {5, 7},    {48, 2}, {1, 40},   {30, 5},
                               {24, 3}, {3, 5, 7}, {7, 3, 2}, {33, 2}, {2, 2, 9}, {16, 3}};
  const auto take = [&](std::vector<Shape>& list) {
    const auto chosen = list.begin() + below(list.size());
    kernel_.shapes.push_back(*chosen);
    list.erase(chosen);
  };
  for (unsigned count = reaches_any_shape ? 4 : 1; count > 0; --count) take(one_in(2) ? whole_rows : others);
  if (reaches_any_shape) {
    std::vector<Shape>& list = one_in(3) ? whole_rows : others;
    for (unsigned count = 3; count > 0; --count) take(list);
  } else if (one_in(50)) {
    kernel_.shapes = {pick<Shape>({{1024}, {31, 33}})};
  }
  for (const Shape& shape : kernel_.shapes) capacity_ = std::max(capacity_, (shape.threads() + 63) / 64 * 64);
}

Expr Generator::declare(Block& block, const std::string& name, const Expr& value) {
  Expr declared(Op::variable, value.type, name, {}, kernel_.slots++);
  block.push_back({.kind = Statement::Kind::declare, .target = declared, .value = value});
  return declared;
}

Expr Generator::temporary(Block& block, const std::string& stem, const Expr& value) {
  return declare(block, stem + std::to_string(kernel_.slots), value);
}

Expr Generator::array(const Array& wanted) {
  const size_t number = std::ranges::find(kernel_.arrays, wanted.name, &Array::name) - kernel_.arrays.begin();
  if (number == kernel_.arrays.size()) kernel_.arrays.push_back(wanted);
  const Pointer pointer = wanted.space == Space::table ? Pointer::to_const : Pointer::plain;
  return {Op::constant, {wanted.scalar, pointer}, wanted.name, {}, address_of_array(number)};
}

Expr Generator::new_array(const std::string& stem, Space space, Scalar scalar, unsigned length) {
  return array({stem + std::to_string(kernel_.arrays.size()), space, scalar, length});
}

Expr Generator::output(const std::string& name, Scalar scalar, unsigned per_thread) {
  return array({name, Space::global, scalar, kBlocks * capacity_ * per_thread, per_thread});
}

Block Generator::prologue() {
  Block block;
  table_ = array({"table", Space::table, Scalar::u32, kTableWords});
  output("result", Scalar::u32);  // First, so that a mismatch is reported here if it shows here.
  threads_ = declare(block, "threads", size_x_ * size_y_ * size_z_);
  t_ = declare(block, "t", thread_x_ + size_x_ * (thread_y_ + size_y_ * thread_z_));
  id_ = declare(block, "id", block_ * threads_ + t_);
  lane_ = declare(block, "lane", t_ % warp_size_);
  first_ = declare(block, "first", t_ - lane_);
  lanes_ = declare(block, "lanes", minimum(warp_size_, threads_ - first_));
  v_ = {declare(block, "v0", element(table_, id_)), declare(block, "v1", element(table_, t_ + 7)),
        declare(block, "v2", id_), declare(block, "v3", n_)};
  cursor_ = declare(block, "cursor", thread_x_);
  if (has_floats_) real_ = declare(block, "real", cast(Scalar::f32, t_));
  if (has_private_array_) {
    own_ = array({"own", Space::thread, Scalar::u32, 6});
    block.push_back(assign(element(own_, 2), v_[0]));
  }
  if (has(Feature::barriers)) {
    staged_ = array({"staged", Space::shared, Scalar::u32, capacity_});
    block.push_back(assign(element(staged_, t_), t_));
  }
  return block + prepare_exchanges();
}

Block Generator::epilogue() {
  Expr sum = v_[0] + v_[1] * 3 + v_[2] * 5 + v_[3] * 7 + cursor_;
  if (has_private_array_) sum = sum + element(own_, v_[0] % 6) + element(own_, n_ % 6);
  if (has_floats_) sum = sum + Expr(Op::float_bits, {}, "__float_as_uint($0)", {real_});
  return {assign(element(output("result", Scalar::u32), id_), sum)};
}

bool Generator::is_defined() const {
  try {
    for (const Shape& shape : kernel_.shapes) {
      for (const unsigned warp_size : {32, 64}) interpret(kernel_, shape, warp_size);
    }
    return true;
  } catch (const Undefined&) {
    return false;
  }
}

/// Appends the statements if the kernel stays defined with them.
bool Generator::try_to_add(const Block& block) {
  const size_t size = kernel_.body.size();
  kernel_.body += block;
  if (is_defined()) return true;
  kernel_.body.erase(kernel_.body.begin() + size, kernel_.body.end());
  return false;
}

void Generator::add_statement(Wanted wanted) {
  const bool is_wait = wanted == Wanted::wait;
  if (!top_.may_rely_on_lockstep && one_in(2)) top_ = {.may_signal = false};
  for (unsigned attempt = 0; attempt < 8; ++attempt) {
    const size_t arrays = kernel_.arrays.size();
    Place after = top_;
    const bool is_exchange = wanted == Wanted::exchange && may_exchange(top_);
    if (try_to_add(is_wait ? wait(after) : is_exchange ? exchange(top_) : statement(top_))) {
      top_ = after;
      kernel_.has_waits |= is_wait;
      return;
    }
    kernel_.arrays.resize(arrays);
  }
}

Kernel Generator::generate() && {
  kernel_.body = prologue();
  const bool waits = has(Feature::waits_in_warp) || has(Feature::waits_across_warps) || has(Feature::locks);
  const unsigned first_wait = waits ? below(statements_) : statements_;
  const unsigned sure_exchange = below(statements_);
  for (unsigned count = 0; count < statements_; ++count) {
    const bool is_wait = count == first_wait || (count > first_wait && one_in(5));
    add_statement(is_wait ? Wanted::wait : count == sure_exchange ? Wanted::exchange : Wanted::any);
  }
  // What lanes left in each other's cells counts too.
  for (const Expr& pointer : scratch_) try_to_add({mix(v_[1], element(pointer, t_))});
  kernel_.body += epilogue();
  return std::move(kernel_);
}

}  // namespace random_kernels
