// Catches the host in device memory, and in pinned or managed memory that a command may still be using, by the
// protection of the program's view.
#pragma once

#include "check/memory.h"
#include "check/timeline.h"

namespace heddle::check {

/// Makes sure that the checker hears of the host's bad accesses, and closes the pages that they opened.
void arm_host_guard();

/// Keeps the host from the pages that the command has touched, until it has waited for the command.
void guard_touched_pages(const std::shared_ptr<Region>& region, const std::shared_ptr<Record>& record);

/// The host has waited for all that the clock covers.
void host_learns(const Clock& clock);

void drop_guards(const Region& region);

/// Runs a library's routine, which works on device memory with the program's addresses.
void run_unguarded(const std::function<void()>& routine);

}  // namespace heddle::check
