#pragma once

#include "tasks.h"

namespace fake_cuda {

/// For graphs. Both check their arguments.
Work copy_work(const Context& context, const cu::Copy& copy);
Work fill_work(const Context& context, const cu::Fill& fill);

}  // namespace fake_cuda
