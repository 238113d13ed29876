// Variables come from the launch's table, so a kernel holds no copy and folds in no initial value.
// RUN: %compile --show=tidy-entry | FileCheck %s --implicit-check-not=12345
#include <hip/hip_runtime.h>

__constant__ int weight = 12345;

// CHECK-NOT: @weight
__global__ void weigh(int* out) { *out = weight; }
