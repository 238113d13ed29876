#include "core/queue/words.h"

#include <atomic>

#include "core/device/device.h"
#include "core/memory/memory.h"
#include "core/memory/sharing.h"

namespace heddle {
namespace {

template <class Word>
std::atomic_ref<Word> word_at(const Place& place) {
  return std::atomic_ref(*reinterpret_cast<Word*>(place.address));
}

}  // namespace

bool WordOperation::is_met_by(uint64_t seen) const {
  const uint64_t bits = bytes == sizeof(uint32_t) ? mask & UINT32_MAX : mask;
  seen &= bits;
  if (action == Action::until_at_least) return seen >= value;
  if (action == Action::until_equal) return seen == value;
  return (action == Action::until_any_set ? seen & value : ~(seen | value) & bits) != 0;
}

bool WordOperation::host_can_reach() const {
  return word.kind != MemoryKind::device || word.allocation->device->info().memory_is_host;
}

uint64_t WordOperation::read_on_host() const {
  return bytes == sizeof(uint32_t) ? word_at<uint32_t>(word).load() : word_at<uint64_t>(word).load();
}

void WordOperation::write_on_host() const {
  if (bytes == sizeof(uint32_t)) return word_at<uint32_t>(word).store(static_cast<uint32_t>(value));
  word_at<uint64_t>(word).store(value);
}

void Words::run_on_host() const {
  for (const WordOperation& operation : operations) {
    if (operation.is_wait()) {
      poll_until([&] { return operation.is_met_by(operation.read_on_host()); });
    } else {
      operation.write_on_host();
    }
  }
}

}  // namespace heddle
