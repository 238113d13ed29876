// The same as <syclcompat/syclcompat.hpp>.
#pragma once

#include <syclcompat/syclcompat.hpp>
