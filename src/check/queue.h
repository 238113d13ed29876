// The checker's queues and graphs, which give each command its place in the timeline.
#pragma once

#include <span>

#include "backends/cpu/device.h"

namespace heddle::check {

std::shared_ptr<backend::Queue> make_queue(cpu::Device& device);
std::shared_ptr<backend::Plan> make_plan(std::span<const backend::PlanStep> steps);

/// True while the thread is in an API call whose queries are the runtime's own. Such a query reports as done only the
/// work that the program has already waited for, so that it adds no ordering.
inline thread_local bool queries_are_internal = false;

}  // namespace heddle::check
