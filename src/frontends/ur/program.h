// The object behind a ur_program_handle_t.
#pragma once

#include "core/module/module.h"
#include "frontends/ur/context.h"

namespace heddle::ur {

/// A program is one container, which serves every device. Building only checks it, and each kernel is compiled at its
/// first launch.
class Program final : public Object {
 public:
  using Opaque = ur_program_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_PROGRAM;

  struct Build {
    ur_program_build_status_t status = UR_PROGRAM_BUILD_STATUS_NONE;
    ur_program_binary_type_t type = UR_PROGRAM_BINARY_TYPE_NONE;
    std::string options;
    std::string log;
  };

  Program(std::shared_ptr<Context> owner, Devices targets, std::string_view container)
      : context(std::move(owner)), devices(std::move(targets)), module(Module::load(container)) {}

  /// Records a build of the given type. An executable must have no undefined symbols. If it has one, this writes the
  /// cause to the build log and refuses with `failure`.
  void build(ur_program_binary_type_t type, const char* options, ur_result_t failure);
  Build latest_build() const;

  /// The program's module. Refuses unless the program has been built or linked as an executable.
  Module& executable() const;

  bool has_kernel(std::string_view name) const;

  const std::shared_ptr<Context> context;
  const Devices devices;
  const std::shared_ptr<Module> module;

 private:
  mutable std::mutex mutex_;
  Build build_;
};

[[noreturn]] void refuse_specialization(uint32_t count, const ur_specialization_constant_info_t* constants);

}  // namespace heddle::ur
