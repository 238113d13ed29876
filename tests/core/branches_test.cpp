// Folding a graph's steps into a limited number of parallel chains.
#include "core/graph/branches.h"

#include <gtest/gtest.h>

#include <bitset>
#include <numeric>
#include <random>

namespace heddle {
namespace {

using Steps = std::vector<uint32_t>;

TEST(Branches, ANarrowGraphKeepsItsEdges) {
  Branches branches;
  for (const Steps& dependencies : {Steps{}, {0}, {0}, {}, {1, 2, 3}})
    EXPECT_EQ(branches.add_step(dependencies), dependencies);
}

TEST(Branches, AWideFanJoinsFromEachChainsEnd) {
  Branches branches;
  Steps fan(10 * Branches::kMaxCount);
  for (size_t step = 0; step < fan.size(); ++step)
    EXPECT_EQ(branches.add_step({}).size(), step < Branches::kMaxCount ? 0 : 1);
  std::iota(fan.begin(), fan.end(), 0);
  EXPECT_EQ(branches.add_step(fan), Steps(fan.end() - Branches::kMaxCount, fan.end()));
}

TEST(Branches, ForksThatFollowEachOtherShareTheirChains) {
  Branches branches;
  branches.add_step({});
  for (uint32_t top = 0; top < 300; top += 3) {
    for (const Steps& dependencies : {Steps{top}, {top}, {top + 1, top + 2}}) branches.add_step(dependencies);
    EXPECT_EQ(branches.chain_of(top + 2), 1U);
  }
}

TEST(Branches, EachStepStillComesAfterAllThatItNeeds) {
  constexpr uint32_t kSteps = 1000;
  std::mt19937 random(1);
  Branches branches;
  std::vector<std::bitset<kSteps>> earlier(kSteps);
  for (uint32_t step = 0; step < kSteps; ++step) {
    Steps needed(step == 0 ? 0 : random() % 4);
    for (uint32_t& dependency : needed) dependency = random() % step;
    for (const uint32_t followed : branches.add_step(needed)) (earlier[step] |= earlier[followed]).set(followed);
    for (const uint32_t dependency : needed) EXPECT_TRUE(earlier[step][dependency]) << step;
  }
}

}  // namespace
}  // namespace heddle
