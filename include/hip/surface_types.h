// The types of surface objects.
#pragma once

#include <hip/driver_types.h>

typedef struct __hip_surface* hipSurfaceObject_t;

typedef enum hipSurfaceBoundaryMode {
  hipBoundaryModeZero = 0,
  hipBoundaryModeTrap = 1,
  hipBoundaryModeClamp = 2,
} hipSurfaceBoundaryMode;
