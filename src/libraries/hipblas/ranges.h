#pragma once

#include "core/queue/command.h"
#include "libraries/hipblas/call.h"

namespace heddle::blas {

/// Gives the elements that a call reads and writes, and none besides: programs let other work use the gaps between a
/// matrix's columns, and its other triangle. It reads the lists of a batch's pointers.
void for_each_range(const Call& call, const LibraryCall::RangeVisitor& visit);

}  // namespace heddle::blas
