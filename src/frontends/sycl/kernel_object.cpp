// Launches a sycl::kernel object. Its arguments (set_arg) are the members of its function object, in order.
#include <sycl/kernel_bundle.hpp>

#include "core/geometry.h"
#include "core/module/kernel.h"
#include "frontends/sycl/command_group.h"
#include "frontends/sycl/registry.h"

namespace sycl {
using namespace heddle;
using namespace heddle::sycl_runtime;
using detail::KernelForm;

namespace {

/// Lays out the arguments as the members of a struct, which must come to `expected` bytes.
std::vector<std::byte> function_object(const std::map<int, detail::KernelArgument>& arguments, size_t expected) {
  std::vector<std::byte> bytes;
  size_t alignment = 1;
  int next = 0;
  for (const auto& [index, argument] : arguments) {
    if (index != next++) refuse(errc::kernel_argument, format("the kernel's argument {} was not set", next - 1));
    const size_t offset = checked_round_up(bytes.size(), argument.alignment);
    bytes.resize(offset + argument.size);
    argument.write(&bytes[offset]);
    alignment = std::max(alignment, argument.alignment);
  }
  bytes.resize(checked_round_up(bytes.size(), alignment));
  if (bytes.size() != expected) {
    refuse(errc::kernel_argument,
           format("the arguments take {} bytes, but what the kernel captures takes {}", bytes.size(), expected));
  }
  return bytes;
}

}  // namespace

void handler::add_argument(int index, detail::KernelArgument argument) {
  need(index >= 0, errc::kernel_argument, "an argument's index cannot be negative");
  state_->arguments[index] = std::move(argument);
}

void handler::single_task(const kernel& kernelObject) {
  const Action action(*this, ActionKind::kernel);
  launch_object(kernelObject, KernelForm::single_task, 0, {1, 1, 1}, {1, 1, 1}, {});
}

void handler::launch_object(const kernel& object, KernelForm::Kind kind, int dimensions, const range<3>& global,
                            const range<3>& local, const id<3>& offset) {
  detail::ListedKernel& listed = *Access::state(Access::state(object));
  need(listed.form.kind != KernelForm::other, errc::feature_not_supported,
       "a kernel with a kernel_handler, an offset, reductions or work-group scope cannot be launched as an object");
  need(listed.form.kind == kind && listed.form.dimensions == dimensions, errc::nd_range,
       "the kernel was written for another kind of range");
  use_kernel_bundle(object.get_kernel_bundle());

  // The kernel's one parameter holds the function object (at least one byte), followed by the range for a range kernel.
  std::vector<std::byte> body = function_object(state_->arguments, listed.form.captured_bytes);
  body.resize(checked_round_up(std::max<size_t>(body.size(), 1), sizeof(size_t)));
  for (int at = 3 - dimensions; at < 3; ++at) {
    const size_t size = global[at];
    std::ranges::copy(std::as_bytes(std::span(&size, 1)), std::back_inserter(body));
  }
  body.resize(std::max<size_t>(body.size(), find_kernel(listed.symbol).info().argument_bytes));

  const detail::KernelCall call{listed.symbol.c_str(), &listed.cache, body.data()};
  if (kind == KernelForm::single_task) return launch_single_task(call);
  if (kind == KernelForm::range) return launch_range(call, global);
  launch_nd_range(call, global, local, offset);
}

}  // namespace sycl
