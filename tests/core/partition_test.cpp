// Cutting an executable graph into the parts that back ends run.
#include "core/graph/partition.h"

#include <gtest/gtest.h>

#include <bitset>
#include <random>

namespace heddle {
namespace {

using Numbers = std::vector<uint32_t>;

std::vector<Numbers> positions_of(const std::vector<Numbers>& dependencies, const Numbers& groups) {
  std::vector<OrderedNode> order;
  order.reserve(dependencies.size());
  for (const Numbers& earlier : dependencies) order.push_back({nullptr, earlier});
  std::vector<Numbers> positions;
  for (const GraphPart& part : partition(order, groups)) positions.push_back(part.positions);
  return positions;
}

TEST(Partition, AGraphOfOneGroupStaysWhole) {
  EXPECT_EQ(positions_of({{}, {}, {0}, {1, 2}, {}}, {7, 7, 7, 7, 7}), (std::vector<Numbers>{{0, 1, 2, 3, 4}}));
}

TEST(Partition, BranchesBetweenTwoLoneNodesStayTogether) {
  EXPECT_EQ(positions_of({{}, {0}, {0}, {1, 2}}, {kStandsAlone, 0, 0, kStandsAlone}),
            (std::vector<Numbers>{{0}, {1, 2}, {3}}));
}

TEST(Partition, AnUnrelatedBranchGetsAPartOfItsOwn) {
  EXPECT_EQ(positions_of({{}, {0}, {}, {}, {1, 2}, {4}}, {0, 0, kStandsAlone, 0, 0, 0}),
            (std::vector<Numbers>{{0, 1}, {2}, {3}, {4, 5}}));
}

TEST(Partition, RandomGraphsKeepTheirEdgesAndLoneNodesGainNone) {
  constexpr uint32_t kNodes = 40;
  using Set = std::bitset<kNodes>;
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::vector<OrderedNode> order(kNodes);
    Numbers groups;
    std::vector<Set> ancestors(kNodes);
    for (uint32_t node = 0; node < kNodes; ++node) {
      groups.push_back(random() % 8 == 0 ? kStandsAlone : random() % (1 + round % 3));
      for (uint32_t earlier = 0; earlier < node; ++earlier) {
        if (random() % (node + 4) > 1) continue;
        order[node].dependencies.push_back(earlier);
        (ancestors[node] |= ancestors[earlier]).set(earlier);
      }
    }
    std::vector<Set> through;  // The nodes of each part, and of all before it.
    for (const GraphPart& part : partition(order, groups)) {
      Set before;
      for (const uint32_t earlier : part.dependencies) before |= through.at(earlier);
      Set& all = through.emplace_back(before);
      for (const uint32_t node : part.positions) {
        ASSERT_EQ(ancestors[node] & ~all, Set());
        ASSERT_EQ(groups[node], groups[part.positions.front()]);
        ASSERT_TRUE(groups[node] != kStandsAlone || part.positions.size() == 1);
        for (uint32_t lone = 0; lone < kNodes; ++lone)
          ASSERT_TRUE(groups[lone] != kStandsAlone || before[lone] == ancestors[node][lone]);
        all.set(node);
      }
    }
    Set covered;
    for (const Set& each : through) covered |= each;
    ASSERT_TRUE(covered.all());
  }
}

}  // namespace
}  // namespace heddle
