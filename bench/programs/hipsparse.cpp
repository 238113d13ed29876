// hipsparseSpMV beside Eigen's product on a CPU device, and beside cusparseSpMV on a GPU.
#include <benchmark/benchmark.h>
#include <dlfcn.h>
#include <hipsparse/hipsparse.h>

#define EIGEN_NO_HIP
#include <eigen3/Eigen/SparseCore>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr double kOne = 1, kZero = 0;

void check(int status) {
  if (status != 0) throw std::runtime_error("a call failed with status " + std::to_string(status));
}

template <class T>
T* on_device(const std::vector<T>& elements) {
  T* memory = nullptr;
  check(hipMalloc(&memory, elements.size() * sizeof(T)));
  check(hipMemcpy(memory, elements.data(), elements.size() * sizeof(T), hipMemcpyHostToDevice));
  return memory;
}

/// A 27-point stencil on a periodic cube, in CSR, and two vectors.
struct Problem {
  explicit Problem(int side) : size(side * side * side), entries(27 * size) {
    std::vector<int> starts(size + 1), neighbours(entries);
    for (int row = 0; row <= size; ++row) starts[row] = 27 * row;
    for (int k = 0; k < entries; ++k) {
      const int step = (k % 27 / 9 - 1) * side * side + (k % 9 / 3 - 1) * side + k % 3 - 1;
      neighbours[k] = (k / 27 + step + size) % size;
    }
    offsets = on_device(starts);
    columns = on_device(neighbours);
    values = on_device(std::vector(entries, 0.5));
    x = on_device(std::vector(size, 2.0));
    y = on_device(std::vector(size, 0.0));
  }

  int size, entries;
  int *offsets, *columns;
  double *values, *x, *y;
};

/// Calls a function of a library, whose parameters have the types of the arguments.
template <class... Arguments>
void call(void* library, const char* name, Arguments... arguments) {
  void* function = dlsym(library, name);
  if (function == nullptr) throw std::runtime_error(std::string("cannot find ") + name);
  check(reinterpret_cast<int (*)(Arguments...)>(function)(arguments...));
}

/// hipSPARSE and cuSPARSE have the same parameters and enumerators here, so this serves both.
std::function<void()> generic_product(const Problem& p, void* library, const std::string& prefix) {
  void *handle = nullptr, *a = nullptr, *x = nullptr, *y = nullptr, *buffer = nullptr;
  const int64_t size = p.size;
  const auto run = [=](const char* name, auto... arguments) { call(library, (prefix + name).c_str(), arguments...); };
  run("Create", &handle);
  run("CreateCsr", &a, size, size, int64_t{p.entries}, p.offsets, p.columns, p.values, HIPSPARSE_INDEX_32I,
      HIPSPARSE_INDEX_32I, 0, HIP_R_64F);
  run("CreateDnVec", &x, size, p.x, HIP_R_64F);
  run("CreateDnVec", &y, size, p.y, HIP_R_64F);
  size_t bytes = 0;
  run("SpMV_bufferSize", handle, 0, &kOne, a, x, &kZero, y, HIP_R_64F, 0, &bytes);
  check(hipMalloc(&buffer, bytes));
  const auto spmv = reinterpret_cast<decltype(&hipsparseSpMV)>(dlsym(library, (prefix + "SpMV").c_str()));
  return [=] { check(spmv(handle, {}, &kOne, a, x, &kZero, y, HIP_R_64F, {}, buffer)); };
}

std::function<void()> heddle_product(const Problem& p) {
  return [product = generic_product(p, dlopen("libhipsparse.so.4", RTLD_NOW), "hipsparse")] {
    product();
    check(hipStreamSynchronize(nullptr));
  };
}

std::function<void()> native_product(const Problem& p) {
  heddle_product(p)();  // This loads cuSPARSE if the device is a GPU.
  if (void* cusparse = dlopen("libcusparse.so.12", RTLD_NOW | RTLD_NOLOAD)) {
    const auto synchronize = reinterpret_cast<int (*)()>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuCtxSynchronize"));
    return [=, product = generic_product(p, cusparse, "cusparse")] {
      product();
      check(synchronize());
    };
  }
  return [=] {
    using Csr = Eigen::SparseMatrix<double, Eigen::RowMajor>;
    const Eigen::Map<const Csr> a(p.size, p.size, p.entries, p.offsets, p.columns, p.values);
    Eigen::Map<Eigen::VectorXd>(p.y, p.size).noalias() = a * Eigen::Map<const Eigen::VectorXd>(p.x, p.size);
  };
}

void spmv(benchmark::State& state, bool is_native) {
  static const Problem problem(128);
  const std::function<void()> product = is_native ? native_product(problem) : heddle_product(problem);
  check(hipMemset(problem.y, 0, problem.size * sizeof(double)));
  check(hipDeviceSynchronize());
  product();
  double last = 0;
  check(hipMemcpy(&last, problem.y + problem.size - 1, sizeof(last), hipMemcpyDeviceToHost));
  if (last != 27) throw std::runtime_error("the product is wrong");
  for ([[maybe_unused]] auto turn : state) product();
}

BENCHMARK_CAPTURE(spmv, hipsparse, false)->UseRealTime()->MeasureProcessCPUTime();
BENCHMARK_CAPTURE(spmv, native, true)->UseRealTime()->MeasureProcessCPUTime();

}  // namespace

BENCHMARK_MAIN();
