// Catches the host's accesses to device memory, and to pinned or managed memory that a command may still be using. It
// protects those pages in the program's view (memory.h), and reports from the SIGSEGV handler. The handler then opens
// the page, so that the program can go on.
#pragma once

#include "check/memory.h"
#include "check/timeline.h"

namespace heddle::check {

/// Installs the handler, in case the program has replaced it, and protects again the pages that were opened.
void arm_host_guard();

/// Protects the host memory that the command has touched, until the host has waited for the command.
void guard_touched_pages(const std::shared_ptr<Region>& region, const std::shared_ptr<Record>& record);

/// Notes that the host has waited for every command that the clock covers, and lifts their guards.
void host_learns(const Clock& clock);

void drop_guards(const Region& region);

/// Runs a library's routine, which accesses device memory through the program's view, without reporting those accesses.
void run_unguarded(const std::function<void()>& routine);

}  // namespace heddle::check
