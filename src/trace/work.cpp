#include "trace/work.h"

#include <algorithm>

#include "core/module/kernel.h"
#include "support/format.h"
#include "trace/log.h"

namespace heddle::trace {
namespace {

uint64_t size_of(const Extent& extent) { return uint64_t{extent.width} * extent.height * extent.depth; }

const char* name_of(const Copy& copy) {
  constexpr const char* kNames[3][3] = {{"copy host to host", "copy host to device", "copy host to managed"},
                                        {"copy device to host", "copy device to device", "copy device to managed"},
                                        {"copy managed to host", "copy managed to device", "copy managed to managed"}};
  const auto side = [](const Place& place) {
    return place.kind == MemoryKind::device ? 1 : place.kind == MemoryKind::managed ? 2 : 0;
  };
  return kNames[side(copy.from)][side(copy.to)];
}

constexpr char kHostCallName[] = "host function";
constexpr char kWordsName[] = "write or wait for words";

void describe_transfer(Record& record, Work work, const char* name, const Extent& extent) {
  record.work = work;
  record.name = intern(name);
  record.details[0] = uint32_t(size_of(extent));
  record.details[1] = size_of(extent) >> 32;
}

}  // namespace

std::string kernel_text(const KernelIdentity& kernel) {
  std::string text;
  text.reserve(kKernelHashBytes + kernel.name.size());
  text.append(reinterpret_cast<const char*>(&kernel.hash), kKernelHashBytes).append(kernel.name);
  return text;
}

void describe(const Command& command, Record& record) {
  if (const auto* launch = std::get_if<Launch>(&command.work)) {
    record.work = Work::kernel;
    record.name = intern(kernel_text(launch->kernel->identity()));
    record.code = int32_t(launch->shape.shared_bytes);
    std::ranges::copy(launch->shape.block, std::ranges::copy(launch->shape.grid, record.details).out);
  } else if (const auto* copy = std::get_if<Copy>(&command.work)) {
    describe_transfer(record, Work::copy, name_of(*copy), copy->extent);
  } else if (const auto* fill = std::get_if<Fill>(&command.work)) {
    describe_transfer(record, Work::fill, "fill", fill->extent);
  } else if (const auto* routine = std::get_if<LibraryCall>(&command.work)) {
    record.work = Work::library;
    record.name = intern(routine->name);
  } else if (std::holds_alternative<HostCall>(command.work)) {
    record.work = Work::host_call;
    record.name = intern(kHostCallName);
  } else if (std::holds_alternative<Words>(command.work)) {
    record.work = Work::host_call;
    record.name = intern(kWordsName);
  } else {
    record.work = Work::graph;
    record.name = intern("graph");
  }
}

Record& publish_work(const Record& description, Kind kind, Reference queue, uint64_t sequence, uint64_t begin_ns) {
  Record& record = new_record();
  record.work = description.work;
  record.name = description.name;
  record.code = description.code;
  std::ranges::copy(description.details, record.details);
  record.queue = queue;
  record.sequence = sequence;
  record.begin_ns = begin_ns;
  return publish(record, kind);
}

std::string label_of(const Command& command) {
  if (const auto* launch = std::get_if<Launch>(&command.work)) {
    const Dimensions& grid = launch->shape.grid;
    const Dimensions& block = launch->shape.block;
    return format("{}\ngrid {}x{}x{}, block {}x{}x{}", launch->kernel->identity().name, grid[0], grid[1], grid[2],
                  block[0], block[1], block[2]);
  }
  if (const auto* copy = std::get_if<Copy>(&command.work)) {
    return format("{}\n{} bytes", name_of(*copy), size_of(copy->extent));
  }
  if (const auto* fill = std::get_if<Fill>(&command.work)) return format("fill\n{} bytes", size_of(fill->extent));
  if (const auto* routine = std::get_if<LibraryCall>(&command.work)) return routine->name;
  if (std::holds_alternative<HostCall>(command.work)) return kHostCallName;
  if (std::holds_alternative<Words>(command.work)) return kWordsName;
  if (std::holds_alternative<ChildGraph>(command.work)) return "";
  if (std::holds_alternative<Signal>(command.work)) return "record event";
  return std::holds_alternative<Wait>(command.work) ? "wait for event" : "empty";
}

}  // namespace heddle::trace
