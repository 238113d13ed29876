// One of ROCm's internal headers, which some programs include directly.
#pragma once

#include <hip/hip_runtime_api.h>
