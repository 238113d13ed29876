#include "check/timeline.h"

#include <algorithm>

namespace heddle::check {

void join(Clock& clock, const Clock& other) {
  for (const auto& [stream, serial] : other) clock[stream] = std::max(clock[stream], serial);
}

bool Record::follows(const Record& other) const {
  const auto found = clock.find(other.stream);
  return found != clock.end() && found->second >= other.serial;
}

Party Record::submission() const {
  return {format("{} was submitted to queue {}{}", what, queue, graph_launch != 0 ? ", in a graph" : ""),
          stack->frames()};
}

Timeline& Timeline::instance() {
  static Timeline& timeline = *new Timeline;
  return timeline;
}

bool Timeline::has_live(uint32_t stream, uint64_t serial) const {
  const auto found = live_.find(stream);
  return found != live_.end() && found->second.front()->serial <= serial;
}

void Timeline::add(const std::shared_ptr<Record>& record, Clock& clock) {
  const std::lock_guard lock(mutex_);
  std::erase_if(clock, [&](const auto& entry) { return !has_live(entry.first, entry.second); });
  clock[record->stream] = record->serial = ++serials_;
  record->clock = clock;
  live_[record->stream].push_back(record);
}

void Timeline::learn(const Clock& clock) {
  const std::lock_guard lock(mutex_);
  for (const auto& [stream, serial] : clock) {
    while (has_live(stream, serial)) {
      auto& records = live_[stream];
      for (const uint32_t first : records.front()->spans) spans_.erase(first);
      records.pop_front();
      if (records.empty()) live_.erase(stream);
    }
  }
}

bool Timeline::is_known(const Clock& clock, const Clock& also) {
  const std::lock_guard lock(mutex_);
  return std::ranges::all_of(clock, [&](const auto& entry) {
    const auto found = also.find(entry.first);
    return (found != also.end() && found->second >= entry.second) || !has_live(entry.first, entry.second);
  });
}

uint32_t Timeline::reserve(const std::shared_ptr<Record>& record, uint32_t count) {
  std::unique_lock lock(mutex_);
  if (count >= UINT32_MAX - next_epoch_) {
    next_epoch_ = UINT32_MAX;
    lock.unlock();
    report(Kind::incomplete, {}, [](Finding& finding) {
      finding.message = "after 2^32 blocks and barriers, races and uninitialised reads were no longer looked for";
    });
    return 0;
  }
  const uint32_t first = std::exchange(next_epoch_, next_epoch_ + count);
  if (record->first_epoch == 0) record->first_epoch = first;
  if (!record->spans.empty()) {
    if (Span& last = spans_[record->spans.back()]; last.first + last.count == first) {
      last.count += count;
      return first;
    }
  }
  record->spans.push_back(first);
  spans_[first] = {first, count, record};
  return first;
}

uint32_t Timeline::horizon(const Record& record) {
  const std::lock_guard lock(mutex_);
  uint32_t lowest = record.first_epoch;
  for (const auto& [stream, records] : live_) {
    const auto unordered =
        std::ranges::partition_point(records, [&](const auto& each) { return record.follows(*each); });
    if (unordered != records.end() && (*unordered)->first_epoch != 0)
      lowest = std::min(lowest, (*unordered)->first_epoch);
  }
  return lowest;
}

Span Timeline::find(uint32_t epoch) {
  const std::lock_guard lock(mutex_);
  const auto next = spans_.upper_bound(epoch);
  uint32_t first = 0;
  if (next != spans_.begin()) {
    const Span& span = std::prev(next)->second;
    first = span.first + span.count;
    if (epoch < first) return span;
  }
  return {first, (next != spans_.end() ? next->first : next_epoch_) - first};
}

}  // namespace heddle::check
