#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "backends/cuda/printer.h"

namespace heddle::cuda {

/// What one GPU's kernels share as they are loaded: the limits, the printer and the spare contexts.
class Loader {
 public:
  Loader(Context& context, Printer& printer, CudaOptions options)
      : context_(context), printer_(printer), options_(options) {}

  Context& context() const { return context_; }
  Printer& printer() const { return printer_; }
  const CudaOptions& options() const { return options_; }

  size_t limit(Limit which);
  void set_limit(Limit which, size_t value);

  /// Fixes the size of the device heap, which the driver then allocates. Call it before loading a kernel that uses the
  /// heap.
  void settle_heap();

  /// Calls `use` with an idle context other than the primary one, which `use` must leave idle. The GPU is time-sliced
  /// between the two contexts, and both reach the same memory. Returns false if the GPU has no room for another
  /// context.
  bool with_spare_context(const std::function<void(Context&)>& use);

 private:
  size_t default_heap_bytes() const;
  std::unique_ptr<Context> take_spare_context();
  void destroy_spare_contexts();

  Context& context_;
  Printer& printer_;
  const CudaOptions options_;

  std::mutex mutex_;
  std::optional<size_t> requested_heap_bytes_;
  std::optional<size_t> settled_heap_bytes_;
  std::vector<std::unique_ptr<Context>> spares_;
  bool is_destruction_scheduled_ = false;
};

}  // namespace heddle::cuda
