// The same markers, under the name that the ROCprofiler SDK gives them.
#pragma once

#include <roctracer/roctx.h>
