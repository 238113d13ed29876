// The runtime's classes, without the built-in functions and algorithms. DPC++ has a header of this name.
#pragma once

#include <sycl/accessor.hpp>
#include <sycl/atomic.hpp>
#include <sycl/buffer.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/queue.hpp>
#include <sycl/usm.hpp>

// Programs rely on DPC++'s headers to include these.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
