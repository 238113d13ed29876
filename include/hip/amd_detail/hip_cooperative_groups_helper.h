// One of ROCm's internal headers, which some programs include directly.
#pragma once

#include <hip/hip_cooperative_groups.h>
