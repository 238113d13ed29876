// The names that DPC++ gave the function objects before SYCL 2020.
#pragma once

#include <sycl/functional.hpp>

namespace sycl::ext::oneapi {
using sycl::bit_and, sycl::bit_or, sycl::bit_xor, sycl::maximum, sycl::minimum, sycl::multiplies, sycl::plus;
}
