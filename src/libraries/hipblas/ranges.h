// Tells the checker which memory a routine reads and writes.
#pragma once

#include "core/queue/command.h"
#include "libraries/hipblas/call.h"

namespace heddle::blas {

/// Visits exactly the elements that a call reads and writes. Exactness matters, because programs let other work use the
/// gaps between a matrix's columns, and its other triangle. This reads a batch's arrays of pointers.
void for_each_range(const Call& call, const LibraryCall::RangeVisitor& visit);

}  // namespace heddle::blas
