#include "backends/cpu/job.h"

#include <algorithm>

#include "backends/cpu/clock.h"
#include "backends/cpu/workers.h"

namespace heddle::cpu {

Share::Share(Job& job, Workers& workers, bool is_helper)
    : job_(job), workers_(workers), surplus_(workers.surplus(job.level_)), is_helper_(is_helper) {}

bool Share::take(Batch& batch) {
  if (is_helper_ && workers_.has_waiting(job_.level_)) return false;
  for (batch.begin = job_.next_; batch.begin < job_.items_;) {
    batch.end = batch.begin + std::clamp<uint64_t>((job_.items_ - batch.begin) / job_.divisor_, 1, job_.largest_batch_);
    if (job_.next_.compare_exchange_weak(batch.begin, batch.end)) return true;
  }
  return false;
}

// The urgent work may be waiting for this job, so after a pause that times out, the job runs for a short slice.
void Share::pause() {
  constexpr uint64_t kSliceNs = 1'000'000;
  if (job_.items_ == 1 || steady_ns() < next_pause_ns_) return;
  if (!workers_.pause(job_.level_)) next_pause_ns_ = steady_ns() + kSliceNs;
}

}  // namespace heddle::cpu
