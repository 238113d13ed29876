// syclcompat's maths functions.
#pragma once

#include <cassert>
#include <cmath>
#include <syclcompat/detail/bits.hpp>
#include <syclcompat/detail/packed.hpp>
#include <syclcompat/detail/reals.hpp>
#include <syclcompat/detail/video.hpp>
