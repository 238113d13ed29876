// Memory is private until it is exported. Its pages then move into a file that other processes can map, and keep their
// addresses and contents. They stay there until they are freed.
#pragma once

#include <memory>

#include "backends/cpu/page_heap.h"
#include "core/backend/allocator.h"

namespace heddle::cpu {

/// Names `address`, which lies in `run`, an allocated run of a heap. Any thread may be using the run meanwhile.
backend::SharingToken share_pages(Pages run, const std::byte* address);

/// For a run that is being freed. If it was shared, fresh private pages take its place. False if the system refuses
/// that, and the run must then never be used again.
bool unshare_pages(Pages run, const PageHeap& heap) noexcept;

/// The result points to the byte that the token names, and unmaps the memory when dropped.
std::shared_ptr<void> open_shared_pages(const backend::SharingToken& token, size_t size);

}  // namespace heddle::cpu
