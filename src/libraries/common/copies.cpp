#include "libraries/common/copies.h"

#include <algorithm>

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/memory/transfer.h"

namespace heddle::libraries {
namespace {

/// A copy keeps its original's alignment, up to this.
constexpr uintptr_t kAlignment = alignof(std::max_align_t);

/// Calls `visit` with each strided batch that the argument consists of.
void for_each_part(const Work& work, const Argument& argument, const Copies& copies, const auto& visit) {
  if (!argument.items.is_listed) return visit(argument.address, argument.items);
  for (int64_t item = 0; item < argument.items.count; ++item)
    visit(work.listed_item(argument, copies.of(argument.address), item), Items());
}

}  // namespace

Copies::Copies(Device& gpu) : queue_(gpu.backend().create_queue(0)) {}

void Copies::want(const void* address, Reach reach) {
  uintptr_t begin = reinterpret_cast<uintptr_t>(address) + reach.begin;
  uintptr_t end = reinterpret_cast<uintptr_t>(address) + reach.end;
  auto other = pieces_.upper_bound(begin);
  if (other != pieces_.begin() && std::prev(other)->second.end > begin) --other;
  if (other != pieces_.end() && other->first <= begin && other->second.end >= end) return;
  for (; other != pieces_.end() && other->first < end; other = pieces_.erase(other)) {
    begin = std::min(begin, other->first);
    end = std::max(end, other->second.end);
  }
  pieces_[begin].end = end;
}

void Copies::fetch() {
  for (auto& [begin, piece] : pieces_) {
    if (piece.bytes != nullptr) continue;
    const size_t size = piece.end - begin;
    piece.bytes = std::make_unique_for_overwrite<std::byte[]>(size + kAlignment);
    const auto* original = reinterpret_cast<const void*>(begin);
    queue_->submit({make_copy(Location::linear(of(original)), Location::linear(original), {size})});
  }
  finish();
}

void* Copies::of(const void* address) const {
  const auto number = reinterpret_cast<uintptr_t>(address);
  const auto next = pieces_.upper_bound(number);
  if (next == pieces_.begin()) return nullptr;
  const auto& [begin, piece] = *std::prev(next);
  return number < piece.end ? piece.bytes.get() + begin % kAlignment + (number - begin) : nullptr;
}

void Copies::write_back(const LibraryCall::Range& range) {
  const size_t pitch = range.rows > 1 ? range.pitch : 0;
  queue_->submit({make_copy(Location::pitched(range.address, pitch), Location::pitched(of(range.address), pitch),
                            {range.width, range.rows})});
}

void run_on_copies(const Work& work, Device& gpu) {
  std::vector<std::pair<const Argument*, Shape>> copied;
  Copies copies(gpu);
  const Run run(work, &copies, nullptr);
  for (const Argument& argument : work.arguments) {
    if (argument.home == Argument::Home::host || argument.is_empty()) continue;
    if (argument.items.is_listed) copies.want(argument.address, {0, argument.items.count * int64_t(sizeof(void*))});
    if (argument.items.is_listed || argument.late_length) copies.fetch();
    const Shape shape = work.shape_of(argument, run);
    if (shape.is_empty()) continue;
    copied.emplace_back(&argument, shape);
    std::vector<std::pair<const void*, Items>> parts;
    for_each_part(work, argument, copies,
                  [&](const void* address, Items items) { parts.emplace_back(address, items); });
    for (const auto& [address, items] : parts) copies.want(address, *reach_of(shape, items, argument.element_bytes));
  }
  copies.fetch();
  work.cpu_body(run);
  for (const auto& [argument, shape] : copied) {
    if (!argument->is_written) continue;
    for_each_part(work, *argument, copies, [&](const void* address, Items items) {
      for_each_range(address, shape, items, argument->element_bytes, true,
                     [&](const LibraryCall::Range& range) { copies.write_back(range); });
    });
  }
  copies.finish();
}

}  // namespace heddle::libraries
