// Runs one command on the CPU, and checks its accesses.
#pragma once

#include "backends/cpu/device.h"
#include "check/timeline.h"
#include "core/queue/command.h"

namespace heddle::check {

const Code& code_of(const Launch& launch);

/// Whether the address lies in any kernel's shared object. Kernels pass around pointers to their constants, such as
/// vtables.
bool is_in_any_code(uintptr_t address);

void run_checked(const Launch& launch, cpu::Device& device, const std::shared_ptr<Record>& record);
void run_checked(const Copy& copy, cpu::Device& device, const std::shared_ptr<Record>& record);
void run_checked(const Fill& fill, cpu::Device& device, const std::shared_ptr<Record>& record);
void run_checked(const LibraryCall& routine, const std::shared_ptr<Record>& record);

}  // namespace heddle::check
