// The path that all urCommandBufferAppend* calls share.
#pragma once

#include "frontends/ur/work.h"

namespace heddle::ur {

/// The common arguments of an append call: the command's dependencies, and where to return its sync point and handle.
struct Placement {
  uint32_t dependency_count = 0;
  const ur_exp_command_buffer_sync_point_t* dependencies = nullptr;
  bool uses_events = false;
  ur_exp_command_buffer_sync_point_t* sync_point = nullptr;
  ur_exp_command_buffer_command_handle_t* command = nullptr;
};

// The parameters that end every urCommandBufferAppend call, and their Placement.
#define HEDDLE_UR_PLACEMENT_PARAMETERS                                                                              \
  uint32_t dependency_count, const ur_exp_command_buffer_sync_point_t *dependencies, uint32_t wait_count,           \
      const ur_event_handle_t *wait_list, ur_exp_command_buffer_sync_point_t *sync_point, ur_event_handle_t *event, \
      ur_exp_command_buffer_command_handle_t *command
#define HEDDLE_UR_PLACEMENT                                                                                          \
  Placement {                                                                                                        \
    dependency_count, dependencies, wait_count != 0 || wait_list != nullptr || event != nullptr, sync_point, command \
  }

/// Appends one command. `describe` validates the call's other arguments and returns work of at most one command.
ur_result_t append(ur_exp_command_buffer_handle_t commands, const Placement& placement,
                   const std::function<Work(const Site&)>& describe);

}  // namespace heddle::ur
