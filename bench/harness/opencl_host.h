// The interface of hip_host.h over OpenCL, on the first CPU device.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "common.h"

#define CHECK(call)                                                       \
  do {                                                                    \
    if (cl_int error = (call)) fail("%s: OpenCL error %d", #call, error); \
  } while (0)

#define LAUNCH(kernel, grid, block, ...)                         \
  do {                                                           \
    static const cl_kernel handle = find_kernel(#kernel, block); \
    launch(handle, grid, block, __VA_ARGS__);                    \
  } while (0)

struct dim3 {
  size_t x, y, z;
  dim3(size_t x, size_t y = 1, size_t z = 1) : x(x), y(y), z(z) {}
};

struct float2 {
  float x, y;
};
struct float4 {
  float x, y, z, w;
};
struct uchar4 {
  unsigned char x, y, z, w;
};

/// Calls one of OpenCL's constructors, whose last parameter receives the status.
template <class Function, class... Args>
auto create(Function function, Args... args) {
  cl_int status;
  auto object = function(args..., &status);
  CHECK(status);
  return object;
}

struct Device {
  cl_device_id id;
  cl_context context;
  cl_command_queue queue;

  Device() {
    cl_platform_id platform;
    CHECK(clGetPlatformIDs(1, &platform, nullptr));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &id, nullptr));
    context = create(clCreateContext, nullptr, 1, &id, nullptr, nullptr);
    queue = create(clCreateCommandQueue, context, id, 0);
  }
};

inline const Device& device() {
  static const Device instance;
  return instance;
}

void synchronize() { CHECK(clFinish(device().queue)); }

inline std::string read_file(const char* path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline cl_program build(cl_program program, const std::string& options) {
  if (clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr) == CL_SUCCESS) return program;
  std::string log(1 << 20, '\0');
  clGetProgramBuildInfo(program, device().id, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
  fail("%s", log.c_str());
}

/// Compiles the benchmark's own file, rounding as HIP does. All its kernels share one block shape.
inline cl_program compile_source(dim3 block) {
  const std::string source = read_file(__BASE_FILE__);
  // Runtimes split their options at spaces, so the harness's folder is passed as ".".
  std::filesystem::current_path(std::filesystem::path(__FILE__).parent_path());
  const std::string options = "-cl-fp32-correctly-rounded-divide-sqrt -I. -DBLOCK_SHAPE=" + std::to_string(block.x) +
                              "," + std::to_string(block.y) + "," + std::to_string(block.z);
  const char* text = source.c_str();
  return build(create(clCreateProgramWithSource, device().context, 1, &text, nullptr), options);
}

/// Keeps the compiled program in the file at `path`, as an application that cares for start-up does.
inline cl_program load_or_compile(const char* path, dim3 block) {
  std::string binary = read_file(path);
  size_t size = binary.size();
  if (size > 0) {
    auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    return build(create(clCreateProgramWithBinary, device().context, 1, &device().id, &size, &bytes, nullptr), "");
  }
  const cl_program program = compile_source(block);
  CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr));
  binary.resize(size);
  char* bytes = binary.data();
  CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr));
  std::ofstream(path, std::ios::binary) << binary;
  return program;
}

inline cl_kernel find_kernel(const char* name, dim3 block) {
  static const char* const saved = std::getenv("BENCH_OPENCL_BINARY");
  static const cl_program program = saved ? load_or_compile(saved, block) : compile_source(block);
  return create(clCreateKernel, program, name);
}

template <class... Args>
void launch(cl_kernel kernel, dim3 grid, dim3 block, Args... args) {
  cl_uint index = 0;
  auto set = [&](auto arg) { CHECK(clSetKernelArg(kernel, index++, sizeof arg, &arg)); };
  (set(args), ...);
  const size_t local[] = {block.x, block.y, block.z};
  const size_t global[] = {grid.x * block.x, grid.y * block.y, grid.z * block.z};
  const cl_uint dimensions = global[2] > 1 ? 3 : global[1] > 1 ? 2 : 1;
  CHECK(clEnqueueNDRangeKernel(device().queue, kernel, dimensions, nullptr, global, local, 0, nullptr, nullptr));
}

template <class T>
class Buffer {
 public:
  explicit Buffer(size_t count)
      : count_(count), data_(create(clCreateBuffer, device().context, CL_MEM_READ_WRITE, count * sizeof(T), nullptr)) {
    device_bytes += count * sizeof(T);
    fill(0xff);
  }
  explicit Buffer(const std::vector<T>& values) : Buffer(values.size()) { write(values); }
  Buffer(const Buffer&) = delete;
  ~Buffer() { CHECK(clReleaseMemObject(data_)); }

  cl_mem get() const { return data_; }
  void fill(unsigned char byte) {
    const std::vector<unsigned char> pattern(sizeof(T), byte);
    CHECK(clEnqueueFillBuffer(device().queue, data_, pattern.data(), sizeof(T), 0, count_ * sizeof(T), 0, nullptr,
                              nullptr));
  }
  void write(const std::vector<T>& values) {
    CHECK(clEnqueueWriteBuffer(device().queue, data_, true, 0, count_ * sizeof(T), values.data(), 0, nullptr, nullptr));
  }
  std::vector<T> read() const {
    std::vector<T> values(count_);
    CHECK(clEnqueueReadBuffer(device().queue, data_, true, 0, count_ * sizeof(T), values.data(), 0, nullptr, nullptr));
    return values;
  }

 private:
  size_t count_;
  cl_mem data_;
};

inline void copy_2d(cl_mem to, size_t to_pitch, cl_mem from, size_t from_pitch, size_t width, size_t height) {
  const size_t origin[] = {0, 0, 0}, region[] = {width, height, 1};
  CHECK(clEnqueueCopyBufferRect(device().queue, from, to, origin, origin, region, from_pitch, 0, to_pitch, 0, 0,
                                nullptr, nullptr));
}
