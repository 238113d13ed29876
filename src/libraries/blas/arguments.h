// The arguments of BLAS routines, in no vendor's terms.
#pragma once

#include <hip/library_types.h>

#include <cstdint>

namespace heddle::blas {

// A front may cast any number to one of these, and the routine refuses it.
enum class Operation : uint32_t { none, transpose, conjugate_transpose };
enum class Fill : uint32_t { upper, lower, full };
enum class Diagonal : uint32_t { stored, unit };
enum class Side : uint32_t { left, right, both };

/// The precision of a product's sums. The values are hipBLAS's.
enum class Compute : uint32_t {
  half,
  half_pedantic,
  single,
  single_pedantic,
  single_as_half,
  single_as_bfloat16,
  single_as_tf32,
  wide,
  wide_pedantic,
  integer,
  integer_pedantic,
};

/// An argument or result that is on the host or the device, as the handle's pointer mode says.
struct Scalar {
  const void* address;
  hipDataType type;
};

/// A vector or a matrix in device memory. In a listed batch, `address` is that of an array of pointers.
struct Array {
  const void* address;
  hipDataType type;
  int64_t step = 1;    // A vector's increment, or a matrix's leading dimension.
  int64_t stride = 0;  // Elements from one item of a strided batch to the next.
};

enum class Batching : uint8_t { none, listed, strided };

/// What an entry point's name says about a call, with the size of its batch.
struct Form {
  Batching batching;
  hipDataType precision;  // For an Ex routine, the execution type.
  int64_t count;
};

}  // namespace heddle::blas
