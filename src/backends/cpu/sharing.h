// Sharing CPU device memory between processes. Memory is private until it is exported. Its pages then move into a file
// that other processes can map, keeping their addresses and contents, and stay there until they are freed.
#pragma once

#include <memory>

#include "backends/cpu/page_heap.h"
#include "core/backend/allocator.h"

namespace heddle::cpu {

/// Shares `run`, an allocated run of a PageHeap, and returns a token for `address`, which lies in it. Other threads may
/// be using the run meanwhile.
backend::SharingToken share_pages(Pages run, const std::byte* address);

/// Call this when freeing a run. If the run was shared, it is replaced by fresh private pages. Returns false if that
/// fails, and the run must then never be used again.
bool unshare_pages(Pages run, const PageHeap& heap) noexcept;

/// The result points to the byte that the token names, and unmaps the memory when dropped.
std::shared_ptr<void> open_shared_pages(const backend::SharingToken& token, size_t size);

}  // namespace heddle::cpu
