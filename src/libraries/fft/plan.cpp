#include "libraries/fft/plan.h"

#include <algorithm>

#include "core/memory/memory.h"
#include "core/module/kernel.h"
#include "core/module/module.h"
#include "core/queue/queue.h"
#include "libraries/fft/cpu.h"
#include "libraries/fft/cufft.h"
#include "support/files.h"
#include "support/prefix.h"

namespace heddle::fft {

using libraries::Cause;
using libraries::need;
using libraries::Routine;
using libraries::Run;

/// The memory of the transforms on one stream, or in one capture of it. Other streams may run at the same time.
struct Plan::Workspace {
  std::pair<uint64_t, uint64_t> owner;
  std::shared_ptr<void> for_cufft;
  std::shared_ptr<void> staging;
};

namespace {

constexpr size_t kMostWorkspaces = 8;
constexpr const char* kKernelName = "heddle_fft_rearrange";

const std::string& kernel_container() {
  static const auto* const bytes = new std::string(read_file(install_prefix() + "/lib/heddle/fft.co"));
  return *bytes;
}

/// Memory that kernels can use under the checker, which knows only the registry's allocations.
std::shared_ptr<void> allocate_staging(Device& device, size_t bytes) {
  std::shared_ptr<const Allocation> memory = allocate(device, MemoryKind::device, bytes);
  return {memory->address, [memory](void* address) {
            if (find_allocation(address) == memory) release(*memory);  // Unless a reset of the device has done so.
          }};
}

/// The launch keeps `memory` alive.
Launch make_launch(const std::shared_ptr<Kernel>& kernel, Device& device, const Rearrangement& job,
                   const std::shared_ptr<void>& memory = {}) {
  constexpr uint32_t kBlock = 256, kMostBlocks = 1 << 16;
  const auto blocks = uint32_t(std::min<size_t>((job.from.elements() + kBlock - 1) / kBlock, kMostBlocks));
  const void* const argument = &job;
  Launch launch = kernel->launch(device, {.grid = {blocks, 1, 1}, .block = {kBlock, 1, 1}}, kernel->pack(&argument));
  launch.kernel = {kernel.get(), [kernel, memory](Kernel*) {}};
  return launch;
}

void check_array(const Problem& problem, Side side, const Buffer& buffer, const Callback& callback) {
  const View view = problem.view(side, buffer);
  if (callback.function != nullptr) {  // It alone knows which memory is used.
    need(!view.is_planar() && view.precision != Precision::half, Cause::not_supported);
    return;
  }
  for (size_t plane = 0; plane < (problem.layout(side).is_planar ? 2 : 1); ++plane) {
    const char* start = plane == 0 ? view.real : view.imaginary;
    const auto* base = static_cast<const char*>(buffer[plane]);
    need(base != nullptr && reinterpret_cast<uintptr_t>(base) % view.number_bytes() == 0, Cause::invalid_pointer);
    need(libraries::fits(base, int64_t(start - base + span_of(view)), {}, 1), Cause::invalid_pointer);
  }
}

/// A view whose planes are a routine's operands.
struct DeclaredView {
  DeclaredView(Routine& routine, const View& original, bool is_written) : view(original) {
    // Any type of the right size will do.
    const hipDataType types[] = {HIP_R_16F, HIP_R_32F, HIP_R_64F, HIP_C_64F};
    const hipDataType type = types[std::countr_zero(view.element_bytes()) - 1];
    const auto declare = [&](char* address) -> libraries::Operand<void> {
      return {is_written ? routine.writes(address, type, shape_of(view)).index
                         : routine.reads(address, type, shape_of(view)).index};
    };
    real = declare(view.real);
    if (view.is_planar()) imaginary = declare(view.imaginary);
  }

  View in(const Run& run) const {
    View result = view;
    result.real = run.as<char>(real);
    result.imaginary = view.is_interleaved ? result.real + view.number_bytes() : run.as<char>(imaginary);
    return result;
  }

  View view;
  libraries::Operand<void> real, imaginary;
};

}  // namespace

Plan::Plan(const Problem& problem) : problem_(problem) { problem.check(); }

Plan::~Plan() {
  on_gpu_.clear();
  CufftPlan::destroy_dropped();
}

void Plan::execute(const Execution& execution) {
  check_array(problem_, Side::input, execution.input, execution.load);
  check_array(problem_, Side::output, execution.output, execution.store);
  const View input = problem_.view(Side::input, execution.input);
  const View output = problem_.view(Side::output, execution.output);
  Kind kind = problem_.kind;
  if (execution.is_reversed && !is_real(kind)) kind = kind == Kind::forward ? Kind::inverse : Kind::forward;

  Routine routine(context_, execution.stream);
  const std::lock_guard lock(mutex_);  // It also keeps the commands of two threads on one stream apart.
  if (execution.load.function == nullptr && execution.store.function == nullptr) {
    if (!routine.is_on_gpu()) return submit(routine, kind, input, output, nullptr);
    if (const auto cufft = CufftPlan::accepts(input, output) ? cufft_for(routine.device()) : nullptr) {
      if (problem_.scale == 1) return submit(routine, kind, input, output, cufft);
      // In half precision the unscaled result might overflow.
      if (problem_.precision != Precision::half) {
        Launch scaling = make_launch(kernel(false), routine.device(), {output, output, problem_.scale});
        submit(routine, kind, input, output, cufft);
        return routine.queue().submit({std::move(scaling)});
      }
    }
  }
  execute_staged(routine, kind, {input, output, problem_.scale, execution.load, execution.store});
}

void Plan::submit(Routine& routine, Kind kind, const View& input, const View& output,
                  const std::shared_ptr<CufftPlan>& cufft) {
  const DeclaredView from(routine, input, false), to(routine, output, true);
  if (cufft != nullptr) {
    std::shared_ptr<void>& memory = workspace(routine.queue()).for_cufft;
    if (memory == nullptr) memory = libraries::allocate_scratch(routine.device(), cufft->work_bytes());
    const auto work = routine.uses(memory, cufft->work_bytes());
    routine.on_gpu(
        [=](const Run& run) { cufft->enqueue(run.stream(), run(work), run(from.real), run(to.real), kind); });
  } else {
    std::shared_ptr<CpuTransform>& transform = on_cpu_[is_inverse(kind)];
    Problem directed = problem_;
    directed.kind = kind;
    if (transform == nullptr) transform = std::make_shared<CpuTransform>(directed);
    routine.on_cpu([transform, from, to](const Run& run) { transform->run(from.in(run), to.in(run)); });
  }
  routine.submit();
}

void Plan::execute_staged(Routine& routine, Kind kind, const Rearrangement& ends) {
  if (staged_ == nullptr) staged_ = std::make_unique<Plan>(problem_.simplified());
  const Problem& packed = staged_->problem_;
  Device& device = routine.device();
  const size_t output_start = checked_round_up(span_of(packed.view(Side::input, {})), 256);
  std::shared_ptr<void>& memory = workspace(routine.queue()).staging;
  if (memory == nullptr) memory = allocate_staging(device, output_start + span_of(packed.view(Side::output, {})));
  const View input = packed.view(Side::input, {memory.get()});
  const View output = packed.view(Side::output, {static_cast<char*>(memory.get()) + output_start});

  // Whatever may fail comes before the first command.
  Launch pack = make_launch(kernel(ends.load.function != nullptr), device, {ends.from, input, 1, ends.load}, memory);
  Launch unpack = make_launch(kernel(ends.store.function != nullptr), device,
                              {output, ends.to, ends.scale, {}, ends.store}, memory);
  const std::shared_ptr<CufftPlan> cufft = routine.is_on_gpu() ? staged_->cufft_for(device) : nullptr;
  routine.queue().submit({std::move(pack)});
  staged_->submit(routine, kind, input, output, cufft);
  routine.queue().submit({std::move(unpack)});
}

std::shared_ptr<CufftPlan> Plan::cufft_for(Device& gpu) {
  if (!on_gpu_.contains(&gpu)) on_gpu_.emplace(&gpu, CufftPlan::make(problem_, gpu));
  return on_gpu_.at(&gpu);
}

// A kernel is linked once, so each plan loads its own for callbacks, in case the program has loaded more code.
std::shared_ptr<Kernel> Plan::kernel(bool has_callbacks) {
  if (!has_callbacks) {
    static const auto* const plain = new std::shared_ptr(Module::load(kernel_container())->kernel(kKernelName));
    return *plain;
  }
  if (kernel_with_callbacks_ == nullptr)
    kernel_with_callbacks_ = Module::load_with_callbacks(kernel_container())->kernel(kKernelName);
  return kernel_with_callbacks_;
}

Plan::Workspace& Plan::workspace(const Queue& queue) {
  const std::pair<uint64_t, uint64_t> owner{queue.id(), queue.is_capturing() ? queue.capture_info().id : 0};
  const auto found = std::ranges::find(workspaces_, owner, &Workspace::owner);
  if (found != workspaces_.end()) return *found;
  if (workspaces_.size() == kMostWorkspaces) workspaces_.erase(workspaces_.begin());
  return workspaces_.emplace_back(Workspace{.owner = owner});
}

}  // namespace heddle::fft
