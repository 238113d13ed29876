#include "check/barriers.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace heddle::check {

void Barriers::begin_block() {
  if (arrived_ != 0) present_ = {};
  arrived_ = resuming_ = 0;
  left_behind_.clear();
  passed_ = {};
}

/// Returns the lanes that were not at the latest barrier.
uint64_t Barriers::absent(uint32_t thread, uint64_t lanes) const {
  if (!passed_.site) return 0;
  const __uint128_t attended = __uint128_t{attended_[thread / 64 + 1]} << 64 | attended_[thread / 64];
  return lanes & ~static_cast<uint64_t>(attended >> thread % 64);
}

void Barriers::arrive(const Site& barrier, uint32_t thread, uint64_t lanes) {
  const Visit own{&barrier, thread + std::countr_zero(lanes)};
  if (arrived_ == 0) {
    first_arrival_ = own;
    const auto skipped = std::ranges::find(left_behind_, &barrier, &Visit::site);
    if (skipped != left_behind_.end()) report_skipped(own, skipped->thread);
  } else if (&barrier != first_arrival_.site) {
    report_different(own, first_arrival_);
  }
  if (const uint64_t late = absent(thread, lanes))
    report_different({&barrier, thread + std::countr_zero(late)}, passed_);
  const __uint128_t bits = __uint128_t{lanes} << thread % 64;
  present_[thread / 64] |= bits;
  present_[thread / 64 + 1] |= bits >> 64;
  arrived_ += std::popcount(lanes);
}

bool Barriers::resume(uint64_t lanes) {
  // Some threads may reach the next barrier before the others have left this one.
  const bool is_first = resuming_ == 0;
  if (is_first) {
    resuming_ = std::exchange(arrived_, 0);
    passed_ = first_arrival_;
    attended_ = std::exchange(present_, {});
    left_behind_.clear();
  }
  resuming_ -= std::popcount(lanes);
  return is_first;
}

void Barriers::rejoin(const Site& barrier, uint32_t thread, uint64_t lanes) {
  const uint64_t late = absent(thread, lanes);
  if (late != 0 && passed_.site == &barrier) return report_skipped(passed_, thread + std::countr_zero(late));
  if (std::ranges::count(left_behind_, &barrier, &Visit::site) != 0) return;
  left_behind_.push_back({&barrier, thread + std::countr_zero(lanes)});
  if (arrived_ != 0 && first_arrival_.site == &barrier) report_skipped(first_arrival_, left_behind_.back().thread);
}

void Barriers::report_different(Visit one, Visit other) const {
  report(Kind::divergent_barrier, {number(one.site), number(other.site)}, [&](Finding& finding) {
    finding.message = "the threads of a block wait at different barriers";
    finding.parties = {probe_.describe_own(one.site, one.thread, false),
                       probe_.describe_own(other.site, other.thread, false)};
  });
}

void Barriers::report_skipped(Visit waiting, uint32_t thread) const {
  report(Kind::divergent_barrier, {number(waiting.site)}, [&](Finding& finding) {
    finding.message = format("thread {} goes round a barrier that others of its block wait at, and works on",
                             coordinates(thread, probe_.record().block));
    finding.parties = {probe_.describe_own(waiting.site, waiting.thread, false)};
  });
}

}  // namespace heddle::check
