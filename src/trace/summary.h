#pragma once

#include "trace/timeline.h"

namespace heddle::trace {

/// Tables of the costliest kernels and copies, and what was left unfinished, for a terminal.
std::string summarize(const Timeline& timeline);

}  // namespace heddle::trace
