// Checks the commands whose accesses are known beforehand: copies, fills and libraries' routines.
#include "backends/cpu/transfer.h"
#include "check/commands.h"
#include "check/host_guard.h"
#include "check/probe.h"

namespace heddle::check {
namespace {

/// One end of a copy or a fill, or a range of a library's routine.
class End {
 public:
  explicit End(const Place& given) : place(given) {
    place.address = pointer_to(to_device_view(number(given.address)));
    if (std::shared_ptr<Region> region = Regions::instance().find(number(place.address)))
      target_ = target_of(std::move(region));
  }

  /// Reports a use of freed memory, which the core has let through because it takes any unknown address for pageable
  /// memory.
  void check_known(const Record& record, bool is_write) const {
    if (!place.allocation && !target_.region) report_if_freed(record, is_write);
  }

  /// Whether the `bytes` from here on lie in one allocation. Unlike a copy, a routine cannot reach pageable memory.
  bool check_bounds(const Record& record, size_t bytes, bool is_write) const {
    const uintptr_t address = number(place.address);
    if (target_.holds(address, bytes)) return true;
    if (!target_.region && report_if_freed(record, is_write)) return false;
    report(target_.region ? Kind::out_of_bounds : Kind::invalid_address, {record.stack->hash()}, [&](Finding& finding) {
      const std::string where = target_.region
                                    ? describe_place(target_, nullptr, address)
                                    : format("at {:#x}, which no device can reach", to_program_view(address));
      finding.message = format("{} {} {} {}", record.what, is_write ? "writes" : "reads", count_bytes(bytes), where);
      finding.parties = {record.submission()};
      if (target_.region) target_.region->explain(finding);
    });
    return false;
  }

  uintptr_t row(size_t y, size_t z) const {
    return number(place.address) + z * place.slice_pitch + y * place.row_pitch;
  }
  bool has_shadow(uintptr_t address, size_t bytes) const {
    return target_.cells.write_epochs && target_.holds(address, bytes);
  }

  void visit(Execution& execution, Probe& probe, uintptr_t address, size_t bytes, bool is_write) const {
    if (!has_shadow(address, bytes)) return;
    if (target_.region->touches) execution.touch(target_.region, address, bytes, is_write);
    const Probe::Use use{target_, nullptr, 0, !is_write, is_write, false};
    const size_t head = std::min(bytes, -address % kWordBytes);
    const size_t tail = (bytes - head) % kWordBytes;
    if (head != 0) probe.visit(use, address, head, 0, nullptr);
    probe.visit_words(use, address + head, (bytes - head) / kWordBytes);
    if (tail != 0) probe.visit(use, address + bytes - tail, tail, 0, nullptr);
  }

  /// Propagates the source's uninitialised bytes to the destination of a copy.
  void inherit_unset(uintptr_t address, const End& source, uintptr_t from, size_t bytes) const {
    if (!has_shadow(address, bytes) || !source.has_shadow(from, bytes) || (address | from) % kWordBytes != 0) return;
    if (target_.assumed_set != 0 || source.target_.assumed_set != 0) return;
    uint32_t* own = target_.cells.write_details + (address - target_.origin) / kWordBytes;
    const uint32_t* given = source.target_.cells.write_details + (from - source.target_.origin) / kWordBytes;
    for (size_t word = 0; word < bytes / kWordBytes; ++word) own[word] &= given[word] | ~kAllSet;
  }

  /// After polling a word, counts the command that wrote it as waited for, which orders the waiting stream after it.
  void follow_writer() const {
    const uintptr_t address = number(place.address);
    if (!has_shadow(address, kWordBytes)) return;
    const uint32_t epoch = target_.cells.write_epochs[(address - target_.origin) / kWordBytes];
    if (const std::shared_ptr<Record> writer = Timeline::instance().find(epoch).record) host_learns(writer->clock);
  }

  Place place;

 private:
  /// Returns whether the address is in freed memory, and so was reported.
  bool report_if_freed(const Record& record, bool is_write) const {
    const uintptr_t address = number(place.address);
    const std::shared_ptr<Region> freed = Regions::instance().find_even_if_freed(address);
    if (!freed || to_program_view(address) - kArenaAddress >= kArenaBytes) return false;
    report(Kind::use_after_free, {record.stack->hash()}, [&](Finding& finding) {
      finding.message =
          format("{} {} {} that was freed", record.what, is_write ? "writes" : "reads", freed->describe());
      finding.parties = {record.submission()};
      freed->explain(finding);
    });
    return true;
  }

  Target target_;
};

void check_transfer(const End& to, const End* from, Extent extent, Execution& execution) {
  to.check_known(*execution.record, true);
  if (from) from->check_known(*execution.record, false);
  Probe probe;
  probe.begin_command(execution, 1);
  probe.begin_block(0);
  for (size_t z = 0; z < extent.depth && probe.is_active(); ++z) {
    for (size_t y = 0; y < extent.height; ++y) {
      if (from) from->visit(execution, probe, from->row(y, z), extent.width, false);
      to.visit(execution, probe, to.row(y, z), extent.width, true);
      if (from) to.inherit_unset(to.row(y, z), *from, from->row(y, z), extent.width);
    }
  }
}

}  // namespace

void run_checked(const Copy& copy, cpu::Device& device, const std::shared_ptr<Record>& record) {
  Execution execution(record);
  const End to(copy.to);
  const End from(copy.from);
  if (!record->is_poll) check_transfer(to, &from, copy.extent, execution);
  cpu::run_copy({to.place, from.place, copy.extent}, device.workers());
  if (record->is_poll) from.follow_writer();
}

void run_checked(const Fill& fill, cpu::Device& device, const std::shared_ptr<Record>& record) {
  Execution execution(record);
  const End to(fill.to);
  check_transfer(to, nullptr, fill.extent, execution);
  cpu::run_fill({to.place, fill.extent, fill.pattern}, device.workers());
}

void run_checked(const LibraryCall& routine, const std::shared_ptr<Record>& record) {
  Execution execution(record);
  Probe probe;
  probe.begin_command(execution, 1);
  probe.begin_block(0);
  const auto check_range = [&](const LibraryCall::Range& range) {
    const End end({.address = pointer_to(number(range.address)), .row_pitch = range.pitch});
    if (!end.check_bounds(*record, (range.rows - 1) * range.pitch + range.width, range.is_written)) return;
    for (size_t y = 0; y < range.rows && probe.is_active(); ++y)
      end.visit(execution, probe, end.row(y, 0), range.width, range.is_written);
  };
  run_unguarded([&] {
    routine.for_each_range(check_range);
    routine.function();
  });
}

}  // namespace heddle::check
