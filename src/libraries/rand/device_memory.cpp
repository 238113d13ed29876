#include "libraries/rand/device_memory.h"

#include "libraries/common/context.h"

namespace heddle::libraries::rand {

DeviceScope::DeviceScope(int device) {
  check(hipGetDevice(&previous_device_));
  if (device != previous_device_) check(hipSetDevice(device));
  check(hipThreadExchangeStreamCaptureMode(&previous_mode_));
}

DeviceScope::~DeviceScope() {
  std::ignore = hipThreadExchangeStreamCaptureMode(&previous_mode_);
  std::ignore = hipSetDevice(previous_device_);
}

PrivateStream::PrivateStream() { check(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking)); }
PrivateStream::~PrivateStream() { std::ignore = hipStreamDestroy(stream_); }
void PrivateStream::wait() const { check(hipStreamSynchronize(stream_)); }

int device_of(hipStream_t stream) {
  int device = 0;
  check(hipStreamGetDevice(stream, &device));
  return device;
}

DeviceMemory allocate(size_t bytes) {
  void* memory = nullptr;
  check(hipMalloc(&memory, bytes));
  return {memory, [](void* old) { std::ignore = hipFree(old); }};
}

DeviceMemory copy_to_device(const void* data, size_t bytes) {
  DeviceMemory copy = allocate(bytes);
  const PrivateStream stream;
  check(hipMemcpyAsync(copy.get(), data, bytes, hipMemcpyDefault, stream.get()));
  stream.wait();
  return copy;
}

DeviceTable::DeviceTable(const DiscreteTable& table) {
  const size_t size = table.cdf.size();
  memory = allocate(sizeof view + size * (2 * sizeof(double) + sizeof(unsigned)));
  auto* header = static_cast<rocrand_discrete_distribution_st*>(memory.get());
  auto* reals = reinterpret_cast<double*>(header + 1);
  view = {unsigned(size), table.offset, reinterpret_cast<unsigned*>(reals + 2 * size), reals, reals + size};

  const PrivateStream stream;
  const auto copy = [&]<class T>(T* to, const T* from, size_t count) {
    check(hipMemcpyAsync(to, from, count * sizeof(T), hipMemcpyHostToDevice, stream.get()));
  };
  copy(header, &view, 1);
  copy(view.probability, table.probability.data(), size);
  copy(view.cdf, table.cdf.data(), size);
  copy(view.alias, table.alias.data(), size);
  stream.wait();
}

}  // namespace heddle::libraries::rand
