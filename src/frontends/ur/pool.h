// The object behind a ur_usm_pool_handle_t.
#pragma once

#include "core/memory/pool.h"
#include "frontends/ur/work.h"

namespace heddle::ur {

/// A USM pool. It holds one of the core's pools for each device and kind of memory that it has been asked for.
class Pool final : public Object {
 public:
  using Opaque = ur_usm_pool_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_VALUE;

  struct Options {
    bool zeroes = false;
    size_t largest_block = SIZE_MAX;  // Larger allocations bypass the pool.
    size_t release_threshold = 0;
  };

  Pool(const std::shared_ptr<Context>& owner, Options options) : context_(owner), options_(options) {}

  /// Looks up a pool, and refuses one that belongs to another context.
  static std::shared_ptr<Pool> in(const Context& context, Opaque handle);

  /// The device's default pool or its current pool, as `which` selects. The current pool is the default until set.
  static std::shared_ptr<Pool> of_device(const std::shared_ptr<Context>& context, const heddle::Device& device,
                                         std::shared_ptr<Pool> DevicePools::* which);

  /// Refuses if the context has been destroyed.
  std::shared_ptr<Context> context() const;
  Options options() const;
  void set_release_threshold(size_t bytes);

  MemoryPool& core(heddle::Device& device, MemoryKind kind);
  void for_each_core(const std::function<void(MemoryPool&)>& visit);

 private:
  const std::weak_ptr<Context> context_;  // Weak, because the context owns its default pools.
  mutable std::mutex mutex_;
  Options options_;
  std::map<std::pair<heddle::Device*, MemoryKind>, std::shared_ptr<MemoryPool>> cores_;
};

}  // namespace heddle::ur
