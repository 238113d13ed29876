// The oracle itself: it must give lockstep's answer where there is one, and refuse kernels that have none.
#include <gtest/gtest.h>

#include "generator/build.h"
#include "generator/interpret.h"
#include "generator/undefined.h"

namespace random_kernels {
namespace {

const Expr t(Op::variable, {}, "threadIdx.x", {}, kThreadX);
const Expr block(Op::variable, {}, "blockIdx.x", {}, kBlock);
const Expr x(Op::variable, {}, "x", {}, kFirstFree);
const Expr i(Op::variable, {}, "i", {}, kFirstFree + 1);
const Expr result(Op::constant, {Scalar::u8, Pointer::plain}, "result", {}, address_of_array(0));
const Expr shared(Op::constant, {Scalar::u32, Pointer::plain}, "shared", {}, address_of_array(1));
const Expr global(Op::constant, {Scalar::u32, Pointer::plain}, "global", {}, address_of_array(2));

/// Runs the statements in blocks of 64 threads, after shared[t] = t and a barrier. Returns the x of thread 0.
unsigned first_x(const Block& body, unsigned warp_size = 32) {
  const Kernel kernel{.arrays = {{"result", Space::global, Scalar::u8, 128},
                                 {"shared", Space::shared, Scalar::u32, 64},
                                 {"global", Space::global, Scalar::u32, 128}},
                      .slots = kFirstFree + 2,
                      .body = Block{assign(element(shared, t), t), barrier()} + body +
                              Block{assign(element(result, block * 64 + t), x)}};
  return interpret(kernel, {64}, warp_size)[0];
}

Statement write(const Expr& cells = shared) { return assign(element(cells, t), t + 100); }
Statement read(unsigned flip, const Expr& cells = shared) { return assign(x, element(cells, t ^ flip)); }
Statement twice(const Block& body) { return loop(i < 2, body, {assign(i, i + 1)}); }
const Statement leave{.kind = Statement::Kind::break_loop};

TEST(Oracle, OrdersTheLanesOfAWarp) {
  EXPECT_EQ(first_x({write(), read(1)}), 101U);
  EXPECT_EQ(first_x({read(1), write()}), 1U);
  EXPECT_EQ(first_x({branch(t & 1, {write()}), read(1)}), 101U);
}

TEST(Oracle, OrdersWarpsOnlyByBarriers) {
  EXPECT_THROW(first_x({write(), read(32)}), Undefined);
  EXPECT_THROW(first_x({read(32), write()}), Undefined);
  EXPECT_EQ(first_x({write(), read(32)}, 64), 132U);
  EXPECT_EQ(first_x({write(), barrier(), read(32)}), 132U);
}

TEST(Oracle, OrdersGlobalAccessesOnlyIfVolatileAndInOneBlock) {
  const Expr own = advanced(global, block * 64);
  EXPECT_THROW(first_x({write(own), read(1, own)}), Undefined);
  EXPECT_EQ(first_x({write(as_volatile(own)), read(1, as_volatile(own))}), 101U);
  EXPECT_THROW(first_x({write(as_volatile(global))}), Undefined);
}

TEST(Oracle, RefusesExchangesBetweenTheSidesOfABranch) {
  EXPECT_THROW(first_x({branch(t & 1, {write()}, {read(1)})}), Undefined);
}

TEST(Oracle, LetsOneStatementChangeACellFromSeveralLanesOnlyIfThatCommutes) {
  const Expr cell = element(shared, t & 32);
  EXPECT_THROW(first_x({assign(cell, t)}), Undefined);
  EXPECT_THROW(first_x({assign(x, atomic(Op::atomic_add, cell, 1))}), Undefined);
  EXPECT_EQ(first_x({evaluate(atomic(Op::atomic_add, cell, 1)), read(0)}), 32U);
}

TEST(Oracle, OrdersThePathOutOfALoopOnlyWithWhatFollowsTheLoop) {
  const Statement write_and_leave = branch(t & 1, {write(), leave});
  EXPECT_THROW(first_x({twice({write_and_leave, read(1)})}), Undefined);
  EXPECT_EQ(first_x({twice({write_and_leave}), read(1)}), 101U);
  EXPECT_THROW(first_x({branch(t & 1, {write(), {.kind = Statement::Kind::return_now}}), read(1)}), Undefined);
}

TEST(Oracle, RefusesDivergentBarriersAbsentLanesAndEndlessLoops) {
  EXPECT_THROW(first_x({branch(t < 5, {barrier()})}), Undefined);
  EXPECT_THROW(first_x({branch(t < 5, {assign(x, {Op::shuffle, {}, "__shfl($0, $1)", {t, 5}})})}), Undefined);
  EXPECT_THROW(first_x({loop(1, {})}), Undefined);
}

}  // namespace
}  // namespace random_kernels
