// The object behind a ur_kernel_handle_t.
#pragma once

#include "frontends/ur/invocation.h"
#include "frontends/ur/program.h"

namespace heddle::ur {

struct Kernel final : Object {
  using Opaque = ur_kernel_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_KERNEL;

  Kernel(std::shared_ptr<Program> owner, std::shared_ptr<heddle::Kernel> compiled)
      : program(std::move(owner)), context(program->context), code(std::move(compiled)), invocation(context, code) {}

  Invocation snapshot() {
    const std::lock_guard lock(mutex);
    return invocation;
  }

  const std::shared_ptr<Program> program;
  const std::shared_ptr<Context> context;
  const std::shared_ptr<heddle::Kernel> code;

  std::mutex mutex;
  Invocation invocation;
};

}  // namespace heddle::ur
