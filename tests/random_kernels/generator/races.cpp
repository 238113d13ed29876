// The interpreter's race detector. races.h gives the rules.
#include "races.h"

#include "undefined.h"

namespace random_kernels {

void RaceDetector::begin_block() {
  block_start_ = step();
  delayed_.clear();
  shared_.clear();
}

void RaceDetector::end_construct(unsigned depth) {
  std::erase_if(delayed_, [&](const Span& span) { return span.depth >= depth; });
}

bool RaceDetector::comes_before(const Record& earlier, const Access& later) const {
  if (earlier.time < block_start_) return false;
  if (earlier.access.thread == later.thread) return true;
  for (const Span& span : delayed_) {
    if (span.begin <= earlier.time && earlier.time < span.end) return false;
  }
  if (earlier.time < last_barrier_) return true;
  return earlier.access.thread / warp_size_ == later.thread / warp_size_ && earlier.time < now_ &&
         earlier.access.keeps_lockstep && later.keeps_lockstep;
}

void RaceDetector::note(uint64_t address, bool is_global, const Access& access) {
  using enum Access::Kind;
  History& history = (is_global ? global_ : shared_)[address];
  for (const Record& change : history.changes) {
    const bool commutes =
        access.kind == commuting_update && change.access.kind == commuting_update && access.op == change.access.op;
    require(commutes || comes_before(change, access), "an access races with a write");
  }
  if (access.kind != read) {
    for (const Record& reader : history.reads) require(comes_before(reader, access), "a write races with a read");
  }
  (access.kind == read ? history.reads : history.changes).push_back({access, now_});
}

}  // namespace random_kernels
