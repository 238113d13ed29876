// The source of sycl_v1.o and sycl_v2.co. They are never built again: they stand for what users have stored.
#include <cstdio>
#include <sycl/sycl.hpp>

class Shaped;
class Wide;
class Hinted;
class Unfit;
class Plain;

constexpr sycl::specialization_id<int> kFactor(1);
sycl::ext::oneapi::experimental::device_global<int> launches;

namespace {

[[sycl::device_has(sycl::aspect::fp64, sycl::aspect::accelerator)]] void needs_an_accelerator() {}

void run_shaped(sycl::queue& queue, sycl::range<2> local, int* out) {
  queue.submit([&](sycl::handler& handler) {
    handler.set_specialization_constant<kFactor>(100);
    handler.parallel_for<Shaped>(sycl::nd_range<2>(local, local),
                                 [=](sycl::nd_item<2> item, sycl::kernel_handler constants)
                                     [[sycl::reqd_work_group_size(2, 8), sycl::reqd_sub_group_size(4)]] {
                                       if (item.get_global_linear_id() != 0) return;
                                       *out = constants.get_specialization_constant<kFactor>() *
                                              int(item.get_sub_group().get_group_linear_range());
                                       launches = launches + 1;
                                     });
  });
  queue.wait();
}

void expect_refusal(const char* what, sycl::errc code, const auto& step) {
  try {
    step();
    std::printf("%s: accepted\n", what);
  } catch (const sycl::exception& error) {
    std::printf("%s: %s\n", what, error.code() == code ? "refused" : error.what());
  }
}

template <class Name>
void describe(const char* name, const sycl::context& context) {
  const sycl::kernel_id which = sycl::get_kernel_id<Name>();
  const auto bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(context, {which});
  const std::string attributes = bundle.get_kernel(which).template get_info<sycl::info::kernel::attributes>();
  std::printf("%s: '%s', constant %d\n", name, attributes.c_str(),
              bundle.template has_specialization_constant<kFactor>());
}

void run_kernels() {
  sycl::queue queue;
  int* out = sycl::malloc_shared<int>(1, queue);
  run_shaped(queue, {2, 8}, out);
  std::printf("sub-groups times the constant: %d\n", *out);
  expect_refusal("another shape", sycl::errc::nd_range, [&] { run_shaped(queue, {8, 2}, out); });
  expect_refusal("a missing aspect", sycl::errc::kernel_not_supported,
                 [&] { queue.single_task<Unfit>([] { needs_an_accelerator(); }); });

  // Only the container tells the runtime that this kernel needs wider warps.
  queue.parallel_for<Wide>(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(64)]] {
    const int sum = sycl::reduce_over_group(item.get_sub_group(), 1, sycl::plus<>());
    if (item.get_global_id(0) == 0) *out = sum;
  });
  queue.wait();
  std::printf("members of a wide sub-group: %d\n", *out);

  queue.parallel_for<Hinted>(sycl::range<1>(32), [](sycl::id<1>) [[sycl::work_group_size_hint(16)]] {});
  queue.single_task<Plain>([=] { *out = launches; });
  queue.wait();
  std::printf("launches: %d\n", *out);
  sycl::free(out, queue);

  describe<Shaped>("Shaped", queue.get_context());
  describe<Hinted>("Hinted", queue.get_context());
  describe<Plain>("Plain", queue.get_context());
}

}  // namespace

int main() { run_kernels(); }
