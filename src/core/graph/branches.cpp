#include "core/graph/branches.h"

#include <algorithm>
#include <map>

namespace heddle {

std::vector<uint32_t> Branches::add_step(std::span<const uint32_t> dependencies) {
  std::map<uint32_t, uint32_t> latest;
  for (const uint32_t step : dependencies) latest[chains_[step]] = std::max(latest[chains_[step]], step);

  const auto is_end = [&](const auto& entry) { return ends_[entry.first] == entry.second; };
  const auto is_followed = [&](uint32_t step) {
    const auto found = step != kNone ? latest.find(chains_[step]) : latest.end();
    return found != latest.end() && found->second >= step;
  };
  size_t chain = ends_.size();
  if (const auto continued = std::ranges::find_if(latest, is_end); continued != latest.end()) {
    chain = continued->first;
  } else if (const auto joined = std::ranges::find_if(joins_, is_followed); joined != joins_.end()) {
    chain = joined - joins_.begin();  // The step comes after that chain's end anyway.
  } else if (chain < max_count_) {
    ends_.emplace_back();
    joins_.emplace_back();
  } else {
    chain = std::ranges::min_element(ends_) - ends_.begin();  // The chain most likely to have finished.
    latest[chain] = ends_[chain];
  }
  const uint32_t added = chains_.size();
  for (const auto& entry : latest) {
    if (is_end(entry)) joins_[entry.first] = added;
  }
  joins_[chain] = kNone;
  ends_[chain] = added;
  chains_.push_back(chain);

  std::vector<uint32_t> followed;
  followed.reserve(latest.size());
  for (const auto& [unused, step] : latest) followed.push_back(step);
  return followed;
}

}  // namespace heddle
