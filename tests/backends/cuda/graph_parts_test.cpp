#include "backends/cuda/graph_parts.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace heddle::cuda {
namespace {

using Indices = std::set<size_t>;

/// Commands stand for their steps by their addresses.
struct Example {
  void add(bool is_host, std::vector<uint32_t> dependencies) {
    commands[steps.size()] = is_host ? Command{HostCall{}} : Command{};
    steps.push_back({&commands[steps.size()], std::move(dependencies)});
  }
  size_t index_of(const backend::PlanStep& step) const { return step.command - commands.data(); }
  bool is_host(size_t index) const { return std::holds_alternative<HostCall>(commands[index].work); }

  std::vector<Command> commands{100};
  std::vector<backend::PlanStep> steps;
};

/// What is certain to have ended when each step starts.
std::vector<Indices> ancestors_when_cut(const Example& example) {
  const std::vector<GraphPart> parts = cut_into_parts(example.steps);
  std::vector<Indices> ancestors(example.steps.size());
  std::vector<Indices> ended_by_part;
  std::map<uint32_t, Indices> ended_by_branch;
  for (const GraphPart& part : parts) {
    Indices before = ended_by_branch[part.branch];
    for (const uint32_t earlier : part.awaited) before.merge(Indices(ended_by_part.at(earlier)));
    Indices after = before;
    for (const backend::PlanStep& step : part.steps) {
      Indices& own = ancestors[example.index_of(step)] = before;
      for (const uint32_t position : step.dependencies) {
        own.merge(Indices(ancestors[example.index_of(part.steps.at(position))]));
        own.insert(example.index_of(part.steps[position]));
      }
      after.insert(example.index_of(step));
    }
    ended_by_part.push_back(ended_by_branch[part.branch] = after);
  }
  return ancestors;
}

TEST(GraphParts, AGraphThatNeedsNoHostIsOnePart) {
  Example example;
  for (uint32_t index = 0; index < 10; ++index)
    example.add(false, index < 3 ? std::vector<uint32_t>{} : std::vector{index - 3});
  EXPECT_EQ(cut_into_parts(example.steps).size(), 1U);
}

TEST(GraphParts, EveryDependencyIsKeptAndNoneIsAddedToOrFromAHostStep) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    Example example;
    std::vector<Indices> wanted(1 + random() % 30);
    for (uint32_t index = 0; index < wanted.size(); ++index) {
      std::vector<uint32_t> dependencies;
      for (uint32_t earlier = 0; earlier < index; ++earlier) {
        if (random() % 8 != 0) continue;
        dependencies.push_back(earlier);
        wanted[index].insert(earlier);
        wanted[index].merge(Indices(wanted[earlier]));
      }
      example.add(random() % 4 == 0, dependencies);
    }
    const std::vector<Indices> got = ancestors_when_cut(example);
    for (size_t index = 0; index < wanted.size(); ++index) {
      EXPECT_TRUE(std::ranges::includes(got[index], wanted[index]));
      for (const size_t earlier : got[index]) {
        if (example.is_host(index) || example.is_host(earlier)) EXPECT_TRUE(wanted[index].contains(earlier));
      }
    }
  }
}

}  // namespace
}  // namespace heddle::cuda
