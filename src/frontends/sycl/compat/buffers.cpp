#include "frontends/sycl/compat/buffers.h"

#include <sys/mman.h>

#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <syclcompat/detail/buffers.hpp>

namespace syclcompat {
namespace {

std::mutex mutex;

// Sorted by descending address. Never destroyed, because static objects free their memory as the program ends.
auto& buffers() {
  static auto* const all = new std::map<uintptr_t, buffer_t, std::greater<>>;
  return *all;
}

std::optional<std::pair<buffer_t, size_t>> find_buffer(const void* pointer) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const std::scoped_lock lock(mutex);
  const auto below = buffers().lower_bound(address);
  if (below == buffers().end() || address - below->first >= below->second.size()) return std::nullopt;
  return std::pair(below->second, address - below->first);
}

}  // namespace

void* detail::allocate_in_buffer(size_t bytes) {
  void* first = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (first == MAP_FAILED) return nullptr;
  const std::scoped_lock lock(mutex);
  buffers().emplace(reinterpret_cast<uintptr_t>(first), buffer_t(sycl::range<1>(bytes)));
  return first;
}

bool detail::free_in_buffer(void* pointer) {
  std::unique_lock lock(mutex);
  const auto entry = buffers().extract(reinterpret_cast<uintptr_t>(pointer));
  lock.unlock();
  if (entry) munmap(pointer, entry.mapped().size());
  return !entry.empty();
}

bool detail::is_in_buffer(const void* pointer) { return find_buffer(pointer).has_value(); }

std::pair<buffer_t, size_t> get_buffer_and_offset(const void* pointer) {
  auto found = find_buffer(pointer);
  if (!found) throw std::runtime_error("the pointer is not from syclcompat::malloc under SYCLCOMPAT_USM_LEVEL_NONE");
  return *std::move(found);
}

}  // namespace syclcompat
