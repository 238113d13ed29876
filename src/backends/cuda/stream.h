#pragma once

#include <memory>

#include "backends/cuda/context.h"
#include "backends/cuda/operations.h"

namespace heddle::cuda {

/// A driver stream. It takes only work that the GPU can finish with no help from the runtime, because streams share a
/// few hardware channels, and one that waits would block others. One thread at a time submits to it. Make it with
/// std::make_shared.
class Stream final : public Activity::Source {
 public:
  Stream(Context& context, int32_t priority);
  ~Stream() override;

  cu::Stream handle() const { return stream_; }

  /// `function` is the launch's code as it is loaded in this stream's context.
  void issue(const Launch& launch, cu::Function function);
  void issue(const Copy& copy);
  void issue(const Fill& fill);
  void issue(const LibraryCall& call);
  void issue(const WordOperation& write);
  void issue(const Prefetch& range);
  void issue(cu::GraphExec graph);
  void wait_for(cu::Event event);

  /// Both throw the device's fault.
  void synchronize();
  bool is_idle();

  bool has_finished() noexcept override;

 private:
  auto use() { return context_.activity().use(*this); }

  void launch_cooperatively(const Launch& launch, cu::Function function);
  void issue_part(const cu::Copy& copy);
  void issue_part(const cu::Fill& fill);
  void copy_between_peers(cu::Copy copy, Context& from, Context& to);

  Context& context_;
  const cu::Stream stream_;
};

}  // namespace heddle::cuda
