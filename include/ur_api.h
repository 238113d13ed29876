// Unified Runtime 0.12, as DPC++ 2025.3 has it, for C and C++. Link with -lheddle_ur.
// Include only this header. docs/reference/unified-runtime.md says how Heddle behaves.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#include "ur/bindless.h"
#include "ur/command_buffer.h"
#include "ur/common.h"
#include "ur/context.h"
#include "ur/device.h"
#include "ur/enqueue.h"
#include "ur/experimental.h"
#include "ur/memory.h"
#include "ur/platform.h"
#include "ur/program.h"
#include "ur/queue.h"
#include "ur/usm.h"

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
