#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
