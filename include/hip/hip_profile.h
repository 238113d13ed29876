// The markers of a profiler that AMD has withdrawn. As on ROCm they do nothing, and roctx replaces them.
#pragma once

#define HIP_SCOPED_MARKER(name, group)
#define HIP_BEGIN_MARKER(name, group)
#define HIP_END_MARKER()
