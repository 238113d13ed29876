// The HIP names that the benchmarks use, mapped to CUDA's, so that nvcc builds them against NVIDIA's own runtime.
#pragma once

#include <cuda_runtime.h>

#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipError_t cudaError_t
#define hipFree cudaFree
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError
#define hipGraphDestroy cudaGraphDestroy
#define hipGraphExecDestroy cudaGraphExecDestroy
#define hipGraphExec_t cudaGraphExec_t
#define hipGraphLaunch cudaGraphLaunch
#define hipGraph_t cudaGraph_t
#define hipMalloc cudaMalloc
#define hipMemcpy cudaMemcpy
#define hipMemcpy2DAsync cudaMemcpy2DAsync
#define hipMemcpyDeviceToDevice cudaMemcpyDeviceToDevice
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemset cudaMemset
#define hipStreamBeginCapture cudaStreamBeginCapture
#define hipStreamCaptureModeGlobal cudaStreamCaptureModeGlobal
#define hipStreamCreate cudaStreamCreate
#define hipStreamDestroy cudaStreamDestroy
#define hipStreamEndCapture cudaStreamEndCapture
#define hipStream_t cudaStream_t
#define hipSuccess cudaSuccess

#define hipGraphInstantiate(out, graph, bad_node, log, size) cudaGraphInstantiate(out, graph)
#define hipLaunchKernelGGL(kernel, grid, block, shared, stream, ...) \
  kernel<<<grid, block, shared, stream>>>(__VA_ARGS__)

// HIP's warp functions take no mask: they act on the lanes that are active.
#define __ballot(vote) static_cast<unsigned long long>(__ballot_sync(__activemask(), vote))
#define __shfl_down(...) __shfl_down_sync(__activemask(), __VA_ARGS__)
