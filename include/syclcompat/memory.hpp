// Allocation, copies, fills, and variables that live on a device.
#pragma once

#include <cassert>
#include <syclcompat/defs.hpp>
#include <syclcompat/detail/allocation.hpp>
#include <syclcompat/detail/buffers.hpp>
#include <syclcompat/detail/device_memory.hpp>
#include <syclcompat/detail/transfers.hpp>
