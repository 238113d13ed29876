// DPC++'s header for group_barrier.
#pragma once

#include <sycl/sub_group.hpp>
