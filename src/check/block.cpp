#include "check/block.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "check/commands.h"

namespace heddle::check {
namespace {

// The bounds of private variables are known only where the compiler can follow the pointer. Any other pointer into
// private memory may stray this far.
constexpr uint64_t kPrivateReach = 64 << 20;

uint64_t number_at(const std::byte* value) {
  uint64_t number = 0;
  std::memcpy(&number, value, sizeof number);
  return number;
}

const std::byte* value_of(const Site& site, const std::byte* values, uint32_t lane) {
  return values ? values + lane * (site.has_value ? site.bytes : sizeof(uint64_t)) : nullptr;
}

void for_each_lane(uint64_t lanes, const auto& body) {
  for (; lanes != 0; lanes &= lanes - 1) body(std::countr_zero(lanes));
}

bool is_tested_in_kernel(const Site& site) { return site.space == Space::local || site.space == Space::constant; }
bool can_sweep(const Site& site) { return site.bytes != 0 && !is_tested_in_kernel(site); }

bool holds_for_all(uint64_t lanes, const auto& condition) {
  while (lanes != 0 && condition(std::countr_zero(lanes))) lanes &= lanes - 1;
  return lanes == 0;
}

}  // namespace

void BlockChecker::begin(CheckedLaunch& launch, const cpu::BlockContext& context, uint32_t block) {
  if (serial_ != launch.execution.record->serial) {
    const CompiledKernel& compiled = launch.variant.compiled;
    launch_ = &launch;
    serial_ = launch.execution.record->serial;
    sites_ = launch.code.notes.sites.data();
    context_ = &context;
    row_threads_ = launch.launch.shape.block[0];
    row_slots_ = checked_round_up(row_threads_, compiled.row_lanes);
    for (Known& known : known_) known.site = UINT32_MAX;
    shared_bytes_ = compiled.static_shared_bytes + launch.launch.shape.shared_bytes;
    if (const size_t words = shared_bytes_ / kWordBytes + 1;
        words > shared_words_ && launch.execution.first_epoch != 0) {
      shared_shadow_ = Shadow(words);
      shared_words_ = words;
    }
    probe_.begin_command(launch.execution, launch.variant.warp_size);
  }
  barriers_.begin_block();
  latest_warp_operation_ = {};
  probe_.begin_block(block);
}

Target BlockChecker::shared_part(uint64_t offset, uint64_t size) const {
  const uintptr_t shared = number(context_->shared);
  return {.begin = shared + offset, .size = size, .origin = shared, .cells = shared_shadow_.cells(), .is_shared = true};
}

Target BlockChecker::resolve(const Site& site, uintptr_t base) const {
  const Launch& launch = launch_->launch;
  const uint64_t offset = base - number(context_->shared);
  if (site.space == Space::shared) return shared_part(offset, site.object_bytes);
  if (site.space == Space::dynamic_shared) {
    const uint64_t dynamic = launch_->variant.compiled.static_shared_bytes;
    for (const auto& [start, size] : launch.shared_parts) {
      if (offset - dynamic - start < size) return shared_part(dynamic + start, size);
    }
    return shared_part(dynamic, launch.shape.shared_bytes);
  }
  if (offset < shared_bytes_) return shared_part(0, shared_bytes_);
  if (std::shared_ptr<Region> region = Regions::instance().find(base)) return target_of(std::move(region));

  // The remaining kinds of memory have no shadow.
  if (cpu::Executor::running()->is_private(pointer_to(base))) return {base - kPrivateReach, 2 * kPrivateReach};
  const Target others[] = {{launch_->code.begin, launch_->code.end - launch_->code.begin},
                           {number(launch.arguments.data()), launch.arguments.size()},
                           {number(context_->launch->grid_state), launch.shape.is_cooperative ? sizeof(GridState) : 0}};
  const auto* found = std::ranges::find_if(others, [&](const Target& other) { return other.holds(base, 1); });
  return found != std::end(others) ? *found : Target();
}

const Probe::Use& BlockChecker::look_up(uint32_t site, uintptr_t base) {
  Known& known = known_[site % known_.size()];
  known.target = resolve(sites_[site], base);
  set_use(known.use, site);
  const Site& own = sites_[site];
  const Target& target = known.target;
  known.is_plain_word = own.bytes == kWordBytes && own.alignment <= kWordBytes && !own.synchronizes &&
                        target.cells.write_epochs &&
                        (target.is_shared || !(probe_.overlaps_others() || target.region->touches));
  // Do not cache a private target, whose wide bounds may cover other memory.
  known.site = !known.target.region && known.target.size == 2 * kPrivateReach ? UINT32_MAX : site;
  return known.use;
}

void BlockChecker::set_use(Probe::Use& use, uint32_t site) const {
  const Site& own = sites_[site];
  use.site = &own;
  use.details = std::min(site, kUnknownSite) << kSiteShift | (own.synchronizes ? kSynchronizing : 0);
  use.reads = own.action != Action::write;
  use.writes = own.action != Action::read;
  // A reduction in warp lockstep may read unset shared memory past its values, in lanes whose result nothing uses.
  use.needs_contents = !own.may_be_unset && !(use.target.is_shared && own.synchronizes && !use.writes);
}

void BlockChecker::touch_host(const Probe::Use& use, uintptr_t address, uint64_t bytes) const {
  Execution& execution = launch_->execution;
  if (use.writes && use.site->synchronizes && !execution.record->has_signalled_host)
    execution.record->has_signalled_host = true;
  execution.touch(use.target.region, address, bytes, use.writes);
}

/// This and sweep_lanes check many lanes at once, and return the lanes that must still be checked one by one.
[[gnu::always_inline]] inline uint64_t BlockChecker::sweep_strided(const Site& site, const Probe::Use& use,
                                                                   uint32_t thread, uint64_t lanes, uintptr_t first,
                                                                   int64_t stride, const std::byte* values) {
  const Target& target = use.target;
  const uint32_t low = std::countr_zero(lanes);
  const uint32_t count = std::bit_width(lanes) - low;
  const bool is_broadcast = stride == 0 && !use.writes && !site.synchronizes;
  const bool is_dense =
      stride == site.bytes && std::has_single_bit(site.bytes) && site.bytes <= kSweptWords * kWordBytes;
  if (!is_broadcast && !is_dense) {
    if (count == 1) return lanes;
    uintptr_t addresses[cpu::kMaxWarpSize];
    for (uint32_t lane = low; lane < low + count; ++lane) addresses[lane] = first + lane * stride;
    return sweep_lanes(site, use, thread, lanes, addresses, values);
  }
  const uintptr_t start = first + low * stride;
  const uint64_t span = (count - 1) * stride + site.bytes;
  const uint32_t misalignment = std::max(site.alignment, is_dense ? std::min(site.bytes, kWordBytes) : 1) - 1;
  if (!target.holds(start, span) || ((start | stride) & misalignment) != 0) return lanes;
  if (site.acquires) probe_.acquire();
  if (!target.cells.write_epochs || !probe_.is_active()) return 0;
  if (target.region && target.region->touches) touch_host(use, start, span);
  if (is_dense) {
    const std::byte* stored = site.synchronizes ? nullptr : value_of(site, values, low);
    return probe_.visit_contiguous(use, start, site.bytes, thread + low, lanes >> low, stored) << low;
  }
  probe_.visit_together(use, start, span, thread + low, thread + low + count - 1);
  return 0;
}

uint64_t BlockChecker::sweep_lanes(const Site& site, const Probe::Use& use, uint32_t thread, uint64_t lanes,
                                   const uintptr_t* addresses, const std::byte* values) {
  const Target& target = use.target;
  if (!target.cells.write_epochs || !probe_.is_active() || (target.region && target.region->touches)) return lanes;
  if (site.acquires) probe_.acquire();
  return probe_.visit_lanes(use, addresses, site.bytes, thread, lanes, site.synchronizes ? nullptr : values);
}

[[gnu::always_inline]] inline uint64_t BlockChecker::on_plain_strided(uint32_t site, uint32_t thread, uint64_t lanes,
                                                                      uintptr_t base, uintptr_t first, int64_t stride,
                                                                      const std::byte* values) {
  const Known& known = known_[site % known_.size()];
  if (lanes == 0 || !is_known(known, site, base) || !known.is_plain_word || !probe_.is_active() ||
      first % kWordBytes != 0)
    return lanes;
  const uint32_t end = std::bit_width(lanes);
  if (stride == 0 && !known.use.writes && known.target.holds(first, kWordBytes)) {
    probe_.visit_together(known.use, first, kWordBytes, thread + std::countr_zero(lanes), thread + end - 1);
    return 0;
  }
  if (stride != kWordBytes || !known.target.holds(first, end * kWordBytes)) return lanes;
  for (uint32_t lane = 0; lane < end; lane += kSweptWords) {
    const uint16_t group = lanes >> lane;
    const uint32_t offset = lane * kWordBytes;
    if (group != 0 &&
        !probe_.visit_group(known.use, first + offset, thread + lane, group, values ? values + offset : nullptr))
      return lanes >> lane << lane;
  }
  return 0;
}

[[gnu::noinline]] void BlockChecker::on_strided(uint32_t site, uint32_t thread, uint64_t lanes, uintptr_t base,
                                                uintptr_t first, int64_t stride, const std::byte* values) {
  if (lanes == 0) return;
  const Site& own = sites_[site];
  if (own.action > Action::update) return on_ordering(site, thread, lanes, values);
  if (can_sweep(own)) lanes = sweep_strided(own, find_use(site, base), thread, lanes, first, stride, values);
  for_each_lane(lanes, [&](uint32_t lane) {
    on_access(site, thread + lane, base, first + lane * stride, value_of(own, values, lane));
  });
}

void BlockChecker::on_lanes(uint32_t site, uint32_t thread, uint64_t lanes, uintptr_t base, const uintptr_t* bases,
                            const uintptr_t* addresses, const std::byte* values) {
  if (lanes == 0) return;
  const Site& own = sites_[site];
  const uint32_t low = std::countr_zero(lanes);
  if (bases && holds_for_all(lanes, [&](uint32_t lane) { return bases[lane] == bases[low]; }))
    base = std::exchange(bases, nullptr)[low];
  if (!bases) {
    // Addresses often turn out to lie a stride apart where the compiler could not know.
    const uint32_t high = std::bit_width(lanes) - 1;
    const int64_t stride = addresses[high] == addresses[low] ? 0 : own.bytes;
    const auto keeps_stride = [&](uint32_t lane) { return addresses[lane] == addresses[low] + (lane - low) * stride; };
    if (keeps_stride(high) && holds_for_all(lanes, keeps_stride))
      return on_strided(site, thread, lanes, base, addresses[low] - low * stride, stride, values);
    if (can_sweep(own)) lanes = sweep_lanes(own, find_use(site, base), thread, lanes, addresses, values);
  }
  for_each_lane(lanes, [&](uint32_t lane) {
    on_access(site, thread + lane, bases ? bases[lane] : base, addresses[lane], value_of(own, values, lane));
  });
}

void BlockChecker::on_access(uint32_t site, uint32_t thread, uintptr_t base, uintptr_t address,
                             const std::byte* value) {
  const Site& own = sites_[site];
  if (is_tested_in_kernel(own)) {
    const Target variable{.size = own.object_bytes};
    const uint64_t offset = number_at(value);
    const bool is_inside = own.bytes != 0 && variable.holds(offset, own.bytes);
    return report_access(is_inside ? Kind::misaligned : Kind::out_of_bounds, own, thread, variable, offset, own.bytes);
  }
  const uint64_t bytes = own.bytes != 0 ? own.bytes : number_at(value);
  if (bytes == 0) return;
  const Probe::Use& use = find_use(site, base);
  if (!use.target.holds(address, bytes)) return on_stray_access(site, thread, base, address, bytes, value);
  visit(use, thread, address, bytes, value);
}

void BlockChecker::visit(const Probe::Use& use, uint32_t thread, uintptr_t address, uint64_t bytes,
                         const std::byte* value) {
  const Site& own = *use.site;
  const Target& target = use.target;
  if ((address & (own.alignment - 1)) != 0) report_access(Kind::misaligned, own, thread, target, address, bytes);
  if (own.acquires) probe_.acquire();
  if (!target.cells.write_epochs || !probe_.is_active()) return;
  if (target.region && target.region->touches) touch_host(use, address, bytes);
  probe_.visit(use, address, bytes, thread, own.has_value ? value : nullptr);
}

/// Handles an address that is not within its base's object. If the base itself points outside every object, as with
/// arrays indexed from 1, the object is looked up by the address instead.
void BlockChecker::on_stray_access(uint32_t site, uint32_t thread, uintptr_t base, uintptr_t address, uint64_t bytes,
                                   const std::byte* value) {
  const Site& own = sites_[site];
  const Target& of_base = find_target(site, base);
  if (of_base.size != 0 || own.space != Space::unknown)
    return report_access(Kind::out_of_bounds, own, thread, of_base, address, bytes);
  const Target of_address = resolve(own, to_device_view(address));
  if (of_address.holds(to_device_view(address), bytes)) {
    Probe::Use use{of_address};
    set_use(use, site);
    return visit(use, thread, to_device_view(address), bytes, value);
  }
  if (of_address.size != 0) return report_access(Kind::out_of_bounds, own, thread, of_address, address, bytes);

  for (const uintptr_t place : {address, base, base - 1}) {
    std::shared_ptr<Region> region = Regions::instance().find_even_if_freed(place);
    if (!region) continue;
    const Kind kind = region->is_freed ? Kind::use_after_free : Kind::out_of_bounds;
    return report_access(kind, own, thread, target_of(std::move(region)), address, bytes);
  }
  // The runtime's own tables have no Region, but are valid to access.
  if (!is_allocated(to_program_view(address)) && !is_in_any_code(address))
    report_access(Kind::invalid_address, own, thread, {}, address, bytes);
}

void BlockChecker::report_access(Kind kind, const Site& site, uint32_t thread, const Target& target, uintptr_t address,
                                 uint64_t bytes) const {
  report(kind, {number(&site)}, [&](Finding& finding) {
    const bool writes = site.action != Action::read;
    const std::string place = kind == Kind::invalid_address
                                  ? format("at {:#x}, which no device can reach", to_program_view(address))
                                  : describe_place(target, &site, address);
    finding.message =
        format("a {}{} {}", writes ? "write" : "read", bytes != 0 ? " of " + count_bytes(bytes) : "", place);
    if (kind == Kind::use_after_free) finding.message += " that was freed";
    if (kind == Kind::misaligned) finding.message += format(", where its type needs a multiple of {}", site.alignment);
    finding.parties = {probe_.describe_own(&site, thread, writes)};
    if (target.region) target.region->explain(finding);
  });
}

[[gnu::noinline]] void BlockChecker::on_ordering(uint32_t site, uint32_t thread, uint64_t lanes,
                                                 const std::byte* values) {
  if (!probe_.is_active()) return;
  const Site& own = sites_[site];
  if (own.action == Action::arrive) {
    barriers_.arrive(own, thread, lanes);
  } else if (own.action == Action::resume) {
    if (!barriers_.resume(lanes)) return;
    latest_warp_operation_ = {};
    probe_.pass_barrier();
  } else if (own.action == Action::rejoin) {
    barriers_.rejoin(sites_[own.barrier], thread, lanes);
  } else if (own.action == Action::warp) {
    on_warp_operation(site, thread, lanes, values);
  } else {
    probe_.release();
    // Code written for warps in lockstep uses a fence to order a warp's threads, so count it as a warp operation.
    if (own.action != Action::fence) return;
    probe_.synchronize_warp(thread + std::countr_zero(lanes));
    probe_.synchronize_warp(thread + std::bit_width(lanes) - 1);
  }
}

void BlockChecker::on_warp_operation(uint32_t site, uint32_t thread, uint64_t lanes, const std::byte* masks) {
  const Site& own = sites_[site];
  const uint32_t warp_size = launch_->variant.warp_size;
  for_each_lane(masks ? lanes : 0, [&](uint32_t lane) {
    const uint64_t mask = number_at(value_of(own, masks, lane));
    const uint32_t in_warp = (thread + lane) & (warp_size - 1);
    if (mask == 0 || (mask >> in_warp & 1) != 0) return;
    report(Kind::warp_mask, {number(&own)}, [&](Finding& finding) {
      finding.message =
          format("lane {} takes part in a warp operation whose mask, {:#x}, leaves it out", in_warp, mask);
      finding.parties = {probe_.describe_own(&own, thread + lane, false)};
    });
  });
  // In scalar mode each lane reports the same operation in turn, and only the first should start a new epoch.
  const Visit latest = std::exchange(latest_warp_operation_, {&own, thread});
  const bool is_same = latest.site == &own && latest.thread < thread && (latest.thread ^ thread) < warp_size;
  if (!is_same || launch_->variant.compiled.mode == CpuMode::vector) probe_.synchronize_warp(thread);
}

}  // namespace heddle::check

using heddle::check::BlockChecker;

void heddle_check_thread(uint32_t site, uint32_t thread, uintptr_t base, uintptr_t address, uint64_t value) {
  BlockChecker::running().on_strided(site, thread, 1, base, address, 0, reinterpret_cast<const std::byte*>(&value));
}

void heddle_check_strided(uint32_t site, uint32_t slot, uint64_t lanes, uintptr_t base, uintptr_t first, int64_t stride,
                          const void* values) {
  BlockChecker& checker = BlockChecker::running();
  const uint32_t thread = checker.thread_in(slot);
  const auto* given = static_cast<const std::byte*>(values);
  lanes = checker.on_plain_strided(site, thread, lanes, base, first, stride, given);
  if (lanes != 0) checker.on_strided(site, thread, lanes, base, first, stride, given);
}

void heddle_check_lanes(uint32_t site, uint32_t slot, uint64_t lanes, uintptr_t base, const uintptr_t* bases,
                        const uintptr_t* addresses, const void* values) {
  BlockChecker& checker = BlockChecker::running();
  checker.on_lanes(site, checker.thread_in(slot), lanes, base, bases, addresses, static_cast<const std::byte*>(values));
}

uintptr_t heddle_check_begin(uint32_t site, uintptr_t base) {
  return BlockChecker::running().find_target(site, base).begin;
}
uint64_t heddle_check_size(uint32_t site, uintptr_t base) {
  return BlockChecker::running().find_target(site, base).size;
}
