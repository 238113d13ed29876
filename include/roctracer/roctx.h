// roctx: lets a program add its own marks and ranges to what `heddle trace` shows. Link with -lroctx64.
#pragma once

#include <hip/detail/api_macros.h>

#define ROCTX_VERSION_MAJOR 4
#define ROCTX_VERSION_MINOR 1

typedef uint64_t roctx_range_id_t;

__HEDDLE_API uint32_t roctx_version_major(void);
__HEDDLE_API uint32_t roctx_version_minor(void);

__HEDDLE_API void roctxMarkA(const char* message);

/// Ranges that nest within one thread. Both return the range's depth, from 0. A pop with no range gives -1.
__HEDDLE_API int roctxRangePushA(const char* message);
__HEDDLE_API int roctxRangePop(void);

/// A range that may overlap others, and end in another thread.
__HEDDLE_API roctx_range_id_t roctxRangeStartA(const char* message);
__HEDDLE_API void roctxRangeStop(roctx_range_id_t id);

#define roctxMark(message) roctxMarkA(message)
#define roctxRangePush(message) roctxRangePushA(message)
#define roctxRangeStart(message) roctxRangeStartA(message)
