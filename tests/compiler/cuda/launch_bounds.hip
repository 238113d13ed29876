// The second argument of __launch_bounds__ counts waves on AMD's chips, so it must not ask NVIDIA's for as many
// blocks.
// RUN: %compile --sm=90 | FileCheck "%s" --implicit-check-not=minnctapersm

// CHECK: .maxntid 1024
__global__ void __launch_bounds__(1024, 8) bounded(int* out) { *out = 1; }
