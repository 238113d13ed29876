#include "core/graph/partition.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace heddle {
namespace {

using Numbers = std::vector<uint32_t>;

void drop_repeats(Numbers& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

/// A label is a number that stands for the set of parts before (or after) a node, so that sets compare in constant
/// time. Equal inputs give the same label. A new label is higher than those it is made from, so labels never decrease
/// along a path, which is why the parts cannot form a cycle.
class Labels {
 public:
  static constexpr uint32_t kNone = 0;

  uint32_t fresh() { return ++last_; }

  /// The label that a node passes along an edge to a node that cannot share its part.
  uint32_t beyond(uint32_t label, uint32_t detail) { return find(beyond_, {label, detail}); }

  uint32_t combine(Numbers labels) {
    std::erase(labels, kNone);
    drop_repeats(labels);
    if (labels.size() <= 1) return labels.empty() ? kNone : labels.front();
    return find(combined_, std::move(labels));
  }

 private:
  uint32_t find(std::map<Numbers, uint32_t>& known, Numbers key) {
    const auto [entry, is_new] = known.try_emplace(std::move(key));
    if (is_new) entry->second = fresh();
    return entry->second;
  }

  uint32_t last_ = kNone;
  std::map<Numbers, uint32_t> beyond_;
  std::map<Numbers, uint32_t> combined_;
};

/// Returns each node's part, numbered in no particular order. A forward pass labels what precedes each node, and a
/// backward pass labels what follows it. Nodes with the same two labels and the same group form a part.
Numbers assign_parts(std::span<const OrderedNode> order, std::span<const uint32_t> groups) {
  const auto can_share = [&](uint32_t one, uint32_t other) {
    return groups[one] == groups[other] && groups[one] != kStandsAlone;
  };
  Labels labels;
  Numbers before(order.size());
  for (uint32_t node = 0; node < order.size(); ++node) {
    Numbers passed;
    for (const uint32_t earlier : order[node].dependencies)
      passed.push_back(can_share(earlier, node) ? before[earlier] : labels.beyond(before[earlier], groups[earlier]));
    before[node] = groups[node] == kStandsAlone ? labels.fresh() : labels.combine(std::move(passed));
  }

  Numbers parts(order.size());
  std::vector<Numbers> passed_back(order.size());
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> known;
  for (uint32_t node = order.size(); node-- != 0;) {
    const uint32_t after = labels.combine(std::move(passed_back[node]));
    parts[node] = known.try_emplace({before[node], groups[node], after}, known.size()).first->second;
    for (const uint32_t earlier : order[node].dependencies) {
      const bool is_alike = can_share(earlier, node) && before[earlier] == before[node];
      passed_back[earlier].push_back(is_alike ? after : labels.beyond(after, kStandsAlone - 1 - parts[node]));
    }
  }
  return parts;
}

}  // namespace

std::vector<GraphPart> partition(std::span<const OrderedNode> order, std::span<const uint32_t> groups) {
  const Numbers assigned = assign_parts(order, groups);

  // Renumber the parts by their first nodes, so that the sort below keeps the graph's own order where it can.
  constexpr uint32_t kUnseen = UINT32_MAX;
  Numbers numbers(order.size(), kUnseen);
  std::vector<Numbers> positions;
  std::vector<Numbers> dependencies;
  for (uint32_t node = 0; node < order.size(); ++node) {
    uint32_t& part = numbers[assigned[node]];
    if (part == kUnseen) {
      part = positions.size();
      positions.emplace_back();
      dependencies.emplace_back();
    }
    positions[part].push_back(node);
    for (const uint32_t earlier : order[node].dependencies) {
      if (assigned[earlier] != assigned[node]) dependencies[part].push_back(numbers[assigned[earlier]]);
    }
  }
  std::ranges::for_each(dependencies, drop_repeats);

  std::vector<GraphPart> parts;
  Numbers places(positions.size());
  for (const uint32_t part : topological_order(dependencies)) {
    places[part] = parts.size();
    for (uint32_t& earlier : dependencies[part]) earlier = places[earlier];
    parts.push_back({std::move(positions[part]), std::move(dependencies[part])});
  }
  return parts;
}

std::vector<uint32_t> dependencies_within(std::span<const OrderedNode> order, std::span<const uint32_t> positions,
                                          uint32_t position) {
  Numbers indices;
  for (const uint32_t earlier : order[position].dependencies) {
    const auto found = std::ranges::lower_bound(positions, earlier);
    if (found != positions.end() && *found == earlier) indices.push_back(found - positions.begin());
  }
  return indices;
}

}  // namespace heddle
