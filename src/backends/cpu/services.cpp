// The functions that compiled kernels call, as abi/cpu_kernel.h declares them.
#include <cstdio>
#include <cstdlib>

#include "abi/cpu_kernel.h"
#include "backends/cpu/clock.h"
#include "backends/cpu/executor.h"
#include "backends/cpu/print.h"
#include "core/module/print_format.h"

using heddle::Status;
using heddle::cpu::Executor;
using Operation = heddle::cpu::FiberScheduler::Operation;

uint32_t heddle_cpu_barrier(uint32_t vote) { return Executor::running()->fibers().barrier(vote != 0); }

void heddle_cpu_step(uint32_t site, uint64_t awaited) {
  Executor::running()->fibers().stop_at(site, Operation::step, awaited);
}

void heddle_cpu_give_way(uint32_t site) { Executor::running()->fibers().stop_at(site, Operation::give_way, 0); }

uint32_t heddle_cpu_shuffle(uint32_t site, uint64_t awaited, uint32_t value, uint32_t source) {
  return Executor::running()->fibers().stop_at(site, Operation::shuffle, awaited, value, source);
}

uint64_t heddle_cpu_ballot(uint32_t site, uint64_t awaited, uint32_t vote) {
  return Executor::running()->fibers().stop_at(site, Operation::ballot, awaited, vote);
}

void heddle_cpu_fall_back(heddle::cpu::Continuation continuation, void* frame, uint32_t warp) {
  Executor::running()->fall_back(continuation, frame, warp);
}

uint32_t heddle_cpu_take_turn(uint32_t warp, uint32_t votes) {
  return Executor::running()->fibers().continue_warp(warp, votes);
}

void heddle_cpu_poll() { Executor::running()->poll(); }

int heddle_cpu_print(const char* format, const void* arguments) {
  if (!format) return -1;
  // Formatted first, so that a bad pointer faults while no lock is held.
  const std::string text = heddle::format_packed(format, arguments);
  heddle::cpu::print(text);
  return static_cast<int>(text.size());
}

void heddle_cpu_abort(const char* message) {
  if (message) std::fputs(heddle::format("{}\n", message).c_str(), stderr);
  Executor::running()->abandon(Status::kernel_aborted, "aborted");
}

void heddle_cpu_assert_fail(const char* condition, const char* file, uint32_t line, const char* function) {
  const auto text = [](const char* given) { return given ? given : "?"; };
  std::fputs(heddle::format("{}:{}: {}: Device-side assertion `{}' failed.\n", text(file), line, text(function),
                            text(condition))
                 .c_str(),
             stderr);
  Executor::running()->abandon(Status::kernel_aborted, "failed an assertion");
}

int heddle_cpu_space_of(const void* address) {
  const Executor& executor = *Executor::running();
  return executor.is_shared(address)    ? heddle::cpu::kSharedSpace
         : executor.is_private(address) ? heddle::cpu::kPrivateSpace
                                        : heddle::cpu::kGlobalSpace;
}

uint64_t heddle_cpu_clock() { return heddle::cpu::steady_ns(); }

void* heddle_cpu_malloc(size_t bytes) { return std::malloc(bytes); }

void heddle_cpu_free(void* address) { Executor::running()->free(address); }
