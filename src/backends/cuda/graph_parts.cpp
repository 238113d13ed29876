#include "backends/cuda/graph_parts.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "backends/cuda/operations.h"

namespace heddle::cuda {
namespace {

/// Of small numbers. The core bounds a plan's size, and so these sets' cost.
struct NumberSet {
  void insert(size_t number) {
    words.resize(std::max(words.size(), number / 64 + 1));
    words[number / 64] |= uint64_t{1} << number % 64;
  }
  void merge(const NumberSet& other) {
    words.resize(std::max(words.size(), other.words.size()));
    for (size_t index = 0; index < other.words.size(); ++index) words[index] |= other.words[index];
  }
  bool contains(size_t number) const { return number / 64 < words.size() && (words[number / 64] >> number % 64 & 1); }
  int size() const {
    int count = 0;
    for (const uint64_t word : words) count += std::popcount(word);
    return count;
  }
  auto operator<=>(const NumberSet&) const = default;

  std::vector<uint64_t> words;
};

bool needs_host(const backend::PlanStep& step) {
  return is_host_work(*step.command) || std::holds_alternative<Words>(step.command->work);
}

/// The host steps on either side of a step. A host step is on both sides of itself.
struct Surroundings {
  auto operator<=>(const Surroundings&) const = default;

  int rank = 0;  // It grows along every edge between parts.
  NumberSet before;
  NumberSet after;
};

std::vector<Surroundings> find_surroundings(std::span<const backend::PlanStep> steps) {
  std::vector<Surroundings> all(steps.size());
  for (size_t index = 0, hosts = 0; index < steps.size(); ++index) {
    for (const uint32_t earlier : steps[index].dependencies) all[index].before.merge(all[earlier].before);
    if (!needs_host(steps[index])) continue;
    all[index].before.insert(hosts);
    all[index].after.insert(hosts++);
  }
  for (size_t index = steps.size(); index-- != 0;) {
    for (const uint32_t earlier : steps[index].dependencies) all[earlier].after.merge(all[index].after);
    all[index].rank = all[index].before.size() - all[index].after.size();
  }
  return all;
}

/// A part continues a branch only if it must follow that branch's last part anyway.
void choose_branches(std::vector<GraphPart>& parts) {
  std::vector<NumberSet> ancestors(parts.size());
  std::vector<uint32_t> ends;
  for (uint32_t index = 0; index < parts.size(); ++index) {
    GraphPart& part = parts[index];
    for (const uint32_t earlier : part.awaited) {
      ancestors[index].merge(ancestors[earlier]);
      ancestors[index].insert(earlier);
    }
    part.branch =
        std::ranges::find_if(ends, [&](uint32_t end) { return ancestors[index].contains(end); }) - ends.begin();
    if (part.branch == ends.size()) ends.emplace_back();
    ends[part.branch] = index;
    std::erase_if(part.awaited, [&](uint32_t earlier) { return parts[earlier].branch == part.branch; });
  }
}

}  // namespace

std::vector<GraphPart> cut_into_parts(std::span<const backend::PlanStep> steps) {
  std::map<Surroundings, std::vector<uint32_t>> groups;
  uint32_t next = 0;
  for (Surroundings& surroundings : find_surroundings(steps)) groups[std::move(surroundings)].push_back(next++);

  std::vector<GraphPart> parts;
  std::vector<uint32_t> part_of(steps.size());
  std::vector<uint32_t> position_of(steps.size());
  for (const auto& [surroundings, members] : groups) {
    GraphPart part{needs_host(steps[members.front()])};
    std::set<uint32_t> awaited;
    for (const uint32_t index : members) {
      part_of[index] = parts.size();
      position_of[index] = part.steps.size();
      backend::PlanStep& step = part.steps.emplace_back(steps[index].command);
      for (const uint32_t earlier : steps[index].dependencies) {
        if (part_of[earlier] == parts.size()) {
          step.dependencies.push_back(position_of[earlier]);
        } else {
          awaited.insert(part_of[earlier]);
        }
      }
    }
    part.awaited.assign(awaited.begin(), awaited.end());
    parts.push_back(std::move(part));
  }
  choose_branches(parts);
  return parts;
}

}  // namespace heddle::cuda
