// A kernel's arguments and range, and how they become a launch.
#pragma once

#include <variant>

#include "core/module/kernel.h"
#include "frontends/ur/memory.h"

namespace heddle::ur {

using Sizes = std::array<size_t, 3>;

/// The ND-range of a launch.
struct Range {
  /// `offsets` and `locals` may be null.
  Range(uint32_t count, const size_t* offsets, const size_t* globals, const size_t* locals);

  uint32_t dimensions;
  Sizes offset{};
  Sizes global{1, 1, 1};
  std::optional<Sizes> local;
};

/// A kernel with the arguments that have been set so far. A setter that fails changes nothing.
class Invocation {
 public:
  Invocation(std::shared_ptr<Context> context, std::shared_ptr<heddle::Kernel> code)
      : context_(std::move(context)), code_(std::move(code)), arguments_(code_->info().parameters.size()) {}

  void set_value(uint32_t index, size_t size, const void* value);
  void set_local(uint32_t index, size_t size);
  void set_memory(uint32_t index, const ur_kernel_arg_mem_obj_properties_t* properties, ur_mem_handle_t memory);
  void set_sampler(uint32_t index, ur_sampler_handle_t sampler);

  /// The bytes of local memory that the local arguments need.
  size_t local_bytes() const;

  /// Picks a work-group size that divides `global`, as large as possible up to 256 work-items.
  Sizes choose_group(const DeviceInfo& device, const Sizes& global) const;

  /// Returns one launch command, or none for an empty range. `shared_bytes` is the size of the kernel's `extern
  /// __shared__` array.
  Work launch(const Site& site, const Range& range, size_t shared_bytes = 0) const;

 private:
  struct Local {
    size_t size = 0;
  };
  struct Bound {
    std::shared_ptr<Memory> memory;
    bool writes = false;
  };
  using Argument = std::variant<std::monostate, std::string, Local, Bound, std::shared_ptr<Sampler>>;
  class Packer;

  const ParameterInfo& parameter(uint32_t index, size_t size) const;

  std::shared_ptr<Context> context_;
  std::shared_ptr<heddle::Kernel> code_;
  std::vector<Argument> arguments_;
};

}  // namespace heddle::ur
