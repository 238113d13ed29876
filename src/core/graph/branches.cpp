#include "core/graph/branches.h"

#include <algorithm>
#include <map>

namespace heddle {

std::vector<uint32_t> Branches::add_step(std::span<const uint32_t> dependencies) {
  std::map<uint8_t, uint32_t> latest;
  for (const uint32_t step : dependencies) latest[chains_[step]] = std::max(latest[chains_[step]], step);

  const auto continued =
      std::ranges::find_if(latest, [&](const auto& entry) { return ends_[entry.first] == entry.second; });
  size_t chain = ends_.size();
  if (continued != latest.end()) {
    chain = continued->first;
  } else if (chain < kMaxCount) {
    ends_.emplace_back();
  } else {
    chain = std::ranges::min_element(ends_) - ends_.begin();  // The likeliest to be done.
    latest[chain] = ends_[chain];
  }
  ends_[chain] = chains_.size();
  chains_.push_back(chain);

  std::vector<uint32_t> followed;
  followed.reserve(latest.size());
  for (const auto& [unused, step] : latest) followed.push_back(step);
  return followed;
}

}  // namespace heddle
