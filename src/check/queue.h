// The checker's queues and graphs, which give each command its place in the timeline.
#pragma once

#include <span>

#include "backends/cpu/device.h"

namespace heddle::check {

std::shared_ptr<backend::Queue> make_queue(cpu::Device& device);
std::shared_ptr<backend::Plan> make_plan(std::span<const backend::PlanStep> steps);

/// While it is set, the thread's queries are the runtime's own. They are told only what the program knows already,
/// so that they order nothing.
inline thread_local bool queries_are_internal = false;

}  // namespace heddle::check
