// The kernel that copies an array from one layout and precision to another, scales it, and runs the callbacks.
#include <hip/hip_runtime.h>

#include "libraries/fft/view.h"

using heddle::fft::Callback;
using heddle::fft::Precision;
using heddle::fft::View;

namespace {

__device__ double read(const char* address, Precision precision) {
  if (precision == Precision::half) return static_cast<float>(*reinterpret_cast<const _Float16*>(address));
  if (precision == Precision::single) return *reinterpret_cast<const float*>(address);
  return *reinterpret_cast<const double*>(address);
}

__device__ void write(char* address, Precision precision, double value) {
  if (precision == Precision::half) {
    *reinterpret_cast<_Float16*>(address) = static_cast<_Float16>(static_cast<float>(value));
  } else if (precision == Precision::single) {
    *reinterpret_cast<float*>(address) = static_cast<float>(value);
  } else {
    *reinterpret_cast<double*>(address) = value;
  }
}

template <class T>
__device__ T call_load(const View& view, size_t offset, const Callback& load) {
  return reinterpret_cast<T (*)(void*, size_t, void*, void*)>(load.function)(view.real, offset, load.data, nullptr);
}

template <class T>
__device__ void call_store(const View& view, size_t offset, const Callback& store, T value) {
  reinterpret_cast<void (*)(void*, size_t, T, void*, void*)>(store.function)(view.real, offset, value, store.data,
                                                                             nullptr);
}

__device__ double2 get(const View& view, size_t offset, const Callback& load) {
  const bool is_real = view.imaginary == nullptr;
  if (load.function == nullptr) {
    const size_t at = offset * view.element_bytes();
    return {read(view.real + at, view.precision), is_real ? 0 : read(view.imaginary + at, view.precision)};
  }
  if (view.precision == Precision::double_)
    return is_real ? double2{call_load<double>(view, offset, load), 0} : call_load<double2>(view, offset, load);
  const float2 value =
      is_real ? float2{call_load<float>(view, offset, load), 0} : call_load<float2>(view, offset, load);
  return {value.x, value.y};
}

__device__ void put(const View& view, size_t offset, const Callback& store, double2 value) {
  const bool is_real = view.imaginary == nullptr;
  if (store.function == nullptr) {
    write(view.real + offset * view.element_bytes(), view.precision, value.x);
    if (!is_real) write(view.imaginary + offset * view.element_bytes(), view.precision, value.y);
  } else if (view.precision == Precision::double_) {
    is_real ? call_store(view, offset, store, value.x) : call_store(view, offset, store, value);
  } else {
    const float2 single{static_cast<float>(value.x), static_cast<float>(value.y)};
    is_real ? call_store(view, offset, store, single.x) : call_store(view, offset, store, single);
  }
}

}  // namespace

extern "C" __global__ void heddle_fft_rearrange(heddle::fft::Rearrangement job) {
  const size_t threads = size_t{gridDim.x} * blockDim.x;
  for (size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x; index < job.from.elements(); index += threads) {
    size_t from = 0, to = 0, rest = index;
#pragma unroll
    for (size_t axis = 0; axis < heddle::fft::kAxes; ++axis) {
      if (job.from.counts[axis] == 1) continue;
      const size_t position = rest % job.from.counts[axis];
      rest /= job.from.counts[axis];
      from += position * job.from.strides[axis];
      to += position * job.to.strides[axis];
    }
    const double2 value = get(job.from, from, job.load);
    put(job.to, to, job.store, {value.x * job.scale, value.y * job.scale});
  }
}
