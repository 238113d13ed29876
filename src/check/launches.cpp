#include <dlfcn.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "backends/cpu/launch.h"
#include "check/block.h"
#include "check/commands.h"
#include "core/module/kernel.h"
#include "support/encoding.h"

namespace heddle::check {
namespace {

const cpu::Variant& variant_of(const Launch& launch) { return static_cast<const cpu::Variant&>(*launch.executable); }

struct LoadedCode {
  std::weak_ptr<void> library;
  const Code* code = nullptr;
};

std::mutex codes_mutex;
auto& codes = *new std::unordered_map<const cpu::Variant*, LoadedCode>;

class Watcher final : public cpu::BlockWatcher {
 public:
  Watcher(CheckedLaunch& launch, bool shuffles) : launch_(launch) {
    const Dimensions& grid = launch.launch.shape.grid;
    blocks_ = uint64_t{grid[0]} * grid[1] * grid[2];
    if (!shuffles) return;
    std::mt19937_64 random(options().seed + launch.execution.record->serial);
    start_ = random() % blocks_;
    for (step_ = random() % blocks_; std::gcd(step_, blocks_) != 1;) ++step_;
  }

  void begin_block(cpu::Executor& executor, cpu::BlockContext& context, uint64_t index) override {
    if (start_ != 0 || step_ != 1) {
      const Dimensions& grid = launch_.launch.shape.grid;
      index = (static_cast<__uint128_t>(index) * step_ + start_) % blocks_;
      context.id[0] = index % grid[0];
      context.id[1] = index / grid[0] % grid[1];
      context.id[2] = index / grid[0] / grid[1];
    }
    if (!executor.notes) executor.notes = std::make_shared<BlockChecker>();
    BlockChecker::running().begin(launch_, context, index);
  }

 private:
  CheckedLaunch& launch_;
  uint64_t blocks_ = 0;
  uint64_t start_ = 0;
  uint64_t step_ = 1;
};

}  // namespace

bool is_in_any_code(uintptr_t address) {
  const std::lock_guard lock(codes_mutex);
  return std::ranges::any_of(codes, [&](const auto& entry) {
    const auto& [library, code] = entry.second;
    return code && address >= code->begin && address < code->end && !library.expired();
  });
}

const Code& code_of(const Launch& launch) {
  const cpu::Variant& variant = variant_of(launch);
  const std::lock_guard lock(codes_mutex);
  LoadedCode& entry = codes[&variant];
  if (entry.library.expired()) {
    dl_find_object object{};
    _dl_find_object(variant.entry, &object);
    entry = {variant.library, new Code{launch.kernel->identity().name, launch.kernel->info().name,
                                       decode<KernelNotes>(variant.compiled.check_notes), number(object.dlfo_map_start),
                                       number(object.dlfo_map_end)}};
  }
  return *entry.code;
}

void run_checked(const Launch& launch, cpu::Device& device, const std::shared_ptr<Record>& record) {
  ++counters().launches;
  CheckedLaunch checked{Execution(record), launch, variant_of(launch), *record->code, device.allocator()};
  // Do not shuffle blocks that may wait for earlier ones. A shuffled launch runs on one thread, so that a seed repeats
  // its order.
  const bool shuffles = options().shuffles && !record->code->notes.may_wait;
  Watcher watcher(checked, shuffles);
  Launch own = launch;
  if (shuffles) own.shape.max_units = 1;
  cpu::run_launch(own, device, &watcher);
  try {
    device.fault().check();
  } catch (const Error& error) {
    report(Kind::kernel_failure, {}, [&](Finding& finding) {
      finding.message = error.what();
      finding.parties = {record->submission()};
      finding.parties.front().kernel = record->code->name;
      finding.parties.front().symbol = record->code->symbol;
    });
  }
}

}  // namespace heddle::check

using namespace heddle;
using namespace heddle::check;

void* heddle_check_malloc(size_t bytes) {
  if (bytes == 0) return nullptr;
  try {
    void* address = BlockChecker::running().heap().allocate(MemoryKind::device, bytes);
    Regions::instance().add(Regions::make(address, bytes, MemoryKind::device));
    return address;
  } catch (const Error&) {
    return nullptr;
  }
}

void heddle_check_free(void* address) {
  if (!address) return;
  BlockChecker& checker = BlockChecker::running();
  const uintptr_t begin = to_device_view(number(address));
  const std::shared_ptr<Region> region = Regions::instance().find_even_if_freed(begin);
  if (!region || region->begin != begin || region->allocated_at || region->is_freed.exchange(true)) {
    report(region && region->is_freed ? Kind::use_after_free : Kind::invalid_address, {number(&checker.code())},
           [&](Finding& finding) {
             finding.message =
                 format("a kernel frees {}, which its malloc did not give, or which is free already", address);
             finding.parties = {{"in kernel " + checker.code().name, {}, checker.code().name, checker.code().symbol}};
           });
    return;
  }
  Regions::instance().remove(region);
  checker.heap().free(MemoryKind::device, address, region->size);
}
