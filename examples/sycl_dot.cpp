// A dot product in SYCL: buffers, two kernels that the runtime puts in order, and a reduction.
//   heddle++ -fsycl -O2 examples/sycl_dot.cpp -o sycl_dot
#include <cstdio>
#include <sycl/sycl.hpp>

int main() {
  constexpr size_t kCount = 1'000'000;
  sycl::queue queue;
  sycl::buffer<double> numbers{kCount}, reciprocals{kCount}, total{1};

  queue.submit([&](sycl::handler& group) {
    const sycl::accessor x{numbers, group, sycl::write_only, sycl::no_init};
    const sycl::accessor y{reciprocals, group, sycl::write_only, sycl::no_init};
    group.parallel_for(kCount, [=](size_t at) {
      x[at] = at + 1.0;
      y[at] = 1 / x[at];
    });
  });

  queue.submit([&](sycl::handler& group) {
    const sycl::accessor x{numbers, group, sycl::read_only};
    const sycl::accessor y{reciprocals, group, sycl::read_only};
    const auto sum = sycl::reduction(total, group, sycl::plus<>(), sycl::property::reduction::initialize_to_identity());
    group.parallel_for(kCount, sum, [=](size_t at, auto& partial) { partial += x[at] * y[at]; });
  });

  const double result = sycl::host_accessor{total}[0];  // Waits for both kernels.
  const std::string device = queue.get_device().get_info<sycl::info::device::name>();
  std::printf("The dot product of %zu numbers and their reciprocals is %.3f, on %s\n", kCount, result, device.c_str());
  return sycl::fabs(result - kCount) < 1e-3 ? 0 : 1;
}
