// Two ways to test device code. check_on_device runs a body that states facts with VERIFY, and map_on_device applies a
// function to each input and returns the results for the host to judge.
#pragma once

#include <source_location>

#include "harness.h"

/// For a body with a parameter `Checker check`: if the condition is false, the test fails with this line's number.
#define VERIFY(...) check.verify((__VA_ARGS__), __LINE__)

namespace conformance {

class Checker {
 public:
  explicit Checker(int* failed_line) : failed_line_(failed_line) {}

  __host__ __device__ void verify(bool holds, int line) const {
    if (!holds) *failed_line_ = line;
  }

  /// check(value) returns the value, but hides it from the optimiser, so that the code under test really runs.
  template <class T>
  __host__ __device__ T operator()(T value) const {
    return zero_ == 0 ? value : T{};
  }

 private:
  int* failed_line_;
  int zero_ = 0;
};

template <class Body>
__global__ void run_checks(Body body, Checker check, unsigned* finished) {
  body(check);
  atomicAdd(finished, 1U);
}

/// Runs `body(check)` in every thread.
template <class Body>
void check_on_device(dim3 grid, dim3 block, Body body, size_t shared_bytes = 0,
                     std::source_location caller = std::source_location::current()) {
  DeviceBuffer<int> failed_line(1);
  DeviceBuffer<unsigned> finished(1);
  run_checks<<<grid, block, shared_bytes>>>(body, Checker(failed_line), finished);
  finish_kernels();
  if (const int line = failed_line.read()[0]) ADD_FAILURE_AT(caller.file_name(), line) << "false on the device";
  EXPECT_EQ(finished.read()[0], grid.x * grid.y * grid.z * block.x * block.y * block.z);
}

/// Runs the body on the host and on the device, for functions that both may call.
template <class Body>
void check_on_both_sides(Body body, std::source_location caller = std::source_location::current()) {
  int failed_line = 0;
  body(Checker(&failed_line));
  if (failed_line != 0) ADD_FAILURE_AT(caller.file_name(), failed_line) << "false on the host";
  check_on_device(1, 3, body, 0, caller);
}

template <class Input, class Output, class Function>
__global__ void apply_to_each(const Input* inputs, Output* outputs, size_t count, Function function) {
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) outputs[i] = function(inputs[i]);
}

template <class Output, class Input, class Function>
std::vector<Output> map_on_device(const std::vector<Input>& inputs, Function function) {
  DeviceBuffer<Input> in(inputs);
  DeviceBuffer<Output> out(inputs.size());
  apply_to_each<<<(inputs.size() + 127) / 128, 128>>>(in.data(), out.data(), inputs.size(), function);
  finish_kernels();
  return out.read();
}

}  // namespace conformance
