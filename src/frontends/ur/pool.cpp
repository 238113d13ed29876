#include "frontends/ur/pool.h"

#include <cstring>

namespace heddle::ur {
namespace {

/// The release threshold of a pool from urUSMPoolCreate: the freed memory that it keeps across a synchronisation.
constexpr size_t kKeptBytes = 64 << 20;

ur_usm_pool_handle_t create(const std::shared_ptr<Context>& context, const ur_usm_pool_desc_t& desc, size_t kept) {
  need_flags(desc.flags, UR_USM_POOL_FLAGS_MASK);
  need(find_chained<ur_usm_pool_buffer_desc_t>(desc.pNext, UR_STRUCTURE_TYPE_USM_POOL_BUFFER_DESC) == nullptr,
       UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "a pool cannot be made over the program's memory");
  Pool::Options options{.zeroes = (desc.flags & UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK) != 0,
                        .release_threshold = kept};
  if (const auto* limits =
          find_chained<ur_usm_pool_limits_desc_t>(desc.pNext, UR_STRUCTURE_TYPE_USM_POOL_LIMITS_DESC)) {
    if (limits->maxPoolableSize != 0) options.largest_block = limits->maxPoolableSize;
    options.release_threshold = std::max(kept, limits->minDriverAllocSize);
  }
  return publish(std::make_shared<Pool>(context, options));
}

void answer_query(Pool& pool, ur_usm_pool_info_t query, const Answer& answer) {
  const auto total = [&](size_t PoolUsage::* figure) {
    size_t sum = 0;
    pool.for_each_core([&](MemoryPool& core) { sum += core.usage().*figure; });
    answer.give<size_t>(sum);
  };
  switch (query) {
    case UR_USM_POOL_INFO_REFERENCE_COUNT:
      return answer.give<uint32_t>(pool.references());
    case UR_USM_POOL_INFO_CONTEXT:
      return answer.give<ur_context_handle_t>(lend(pool.context()));
    case UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP:
      return answer.give<size_t>(pool.options().release_threshold);
    case UR_USM_POOL_INFO_MAXIMUM_SIZE_EXP:
      return answer.give<size_t>(pool.options().largest_block);
    case UR_USM_POOL_INFO_RESERVED_CURRENT_EXP:
      return total(&PoolUsage::reserved);
    case UR_USM_POOL_INFO_RESERVED_HIGH_EXP:
      return total(&PoolUsage::peak_reserved);
    case UR_USM_POOL_INFO_USED_CURRENT_EXP:
      return total(&PoolUsage::used);
    case UR_USM_POOL_INFO_USED_HIGH_EXP:
      return total(&PoolUsage::peak_used);
    default:
      refuse_enumerator();
  }
}

ur_result_t get_device_pool(ur_context_handle_t handle, ur_device_handle_t device, ur_usm_pool_handle_t* pool,
                            std::shared_ptr<Pool> DevicePools::* which) {
  return api([&] {
    const auto context = find<Context>(handle);
    const heddle::Device& core = context->member(device)->core;
    need_pointers(pool);
    *pool = lend(Pool::of_device(context, core, which));
  });
}

}  // namespace

std::shared_ptr<Pool> Pool::in(const Context& context, Opaque handle) {
  std::shared_ptr<Pool> pool = ur::find<Pool>(handle);
  need(pool->context_.lock().get() == &context, Context::kInvalid, "the pool belongs to another context");
  return pool;
}

std::shared_ptr<Pool> Pool::of_device(const std::shared_ptr<Context>& context, const heddle::Device& device,
                                      std::shared_ptr<Pool> DevicePools::* which) {
  const std::lock_guard lock(context->mutex);
  DevicePools& pools = context->pools[&device];
  if (!pools.initial) pools.initial = std::make_shared<Pool>(context, Options{});
  return pools.*which ? pools.*which : pools.initial;
}

std::shared_ptr<Context> Pool::context() const {
  std::shared_ptr<Context> owner = context_.lock();
  need(owner != nullptr, Context::kInvalid, "the pool's context was released");
  return owner;
}

Pool::Options Pool::options() const {
  const std::lock_guard lock(mutex_);
  return options_;
}

void Pool::set_release_threshold(size_t bytes) {
  const std::lock_guard lock(mutex_);
  options_.release_threshold = bytes;
  for (const auto& entry : cores_) entry.second->set_release_threshold(bytes);
}

MemoryPool& Pool::core(heddle::Device& device, MemoryKind kind) {
  const std::lock_guard lock(mutex_);
  const std::pair key(&device, kind);
  if (const auto found = cores_.find(key); found != cores_.end()) return *found->second;
  MemoryPool& made = *cores_.emplace(key, std::make_shared<MemoryPool>(device, kind)).first->second;
  made.set_release_threshold(options_.release_threshold);
  return made;
}

void Pool::for_each_core(const std::function<void(MemoryPool&)>& visit) {
  const std::lock_guard lock(mutex_);
  for (const auto& entry : cores_) visit(*entry.second);
}

extern "C" {

ur_result_t urUSMPoolCreate(ur_context_handle_t handle, ur_usm_pool_desc_t* desc, ur_usm_pool_handle_t* pool) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(desc, pool);
    *pool = create(context, *desc, kKeptBytes);
  });
}

ur_result_t urUSMPoolRetain(ur_usm_pool_handle_t pool) { return retain<Pool>(pool); }
ur_result_t urUSMPoolRelease(ur_usm_pool_handle_t pool) { return release<Pool>(pool); }

ur_result_t urUSMPoolGetInfo(ur_usm_pool_handle_t handle, ur_usm_pool_info_t query, size_t capacity, void* value,
                             size_t* size) {
  return api([&] {
    const auto pool = find<Pool>(handle);
    answer_query(*pool, query, Answer(capacity, value, size));
  });
}

ur_result_t urUSMPoolCreateExp(ur_context_handle_t handle, ur_device_handle_t device, ur_usm_pool_desc_t* desc,
                               ur_usm_pool_handle_t* pool) {
  return api([&] {
    const auto context = find<Context>(handle);
    context->member(device);
    need_pointers(desc, pool);
    *pool = create(context, *desc, 0);
  });
}

ur_result_t urUSMPoolDestroyExp(ur_context_handle_t handle, ur_device_handle_t device, ur_usm_pool_handle_t pool) {
  return api([&] {
    const auto context = find<Context>(handle);
    const heddle::Device& core = context->member(device)->core;
    const auto doomed = Pool::in(*context, pool);
    need(doomed->release(), Pool::kInvalid, "a default pool cannot be destroyed");
    const std::lock_guard lock(context->mutex);
    if (std::shared_ptr<Pool>& current = context->pools[&core].current; current == doomed) current = nullptr;
  });
}

ur_result_t urUSMPoolGetDefaultDevicePoolExp(ur_context_handle_t context, ur_device_handle_t device,
                                             ur_usm_pool_handle_t* pool) {
  return get_device_pool(context, device, pool, &DevicePools::initial);
}

ur_result_t urUSMPoolGetDevicePoolExp(ur_context_handle_t context, ur_device_handle_t device,
                                      ur_usm_pool_handle_t* pool) {
  return get_device_pool(context, device, pool, &DevicePools::current);
}

ur_result_t urUSMPoolSetDevicePoolExp(ur_context_handle_t handle, ur_device_handle_t device,
                                      ur_usm_pool_handle_t pool) {
  return api([&] {
    const auto context = find<Context>(handle);
    const heddle::Device& core = context->member(device)->core;
    const auto chosen = Pool::in(*context, pool);
    const std::lock_guard lock(context->mutex);
    context->pools[&core].current = chosen;
  });
}

ur_result_t urUSMPoolGetInfoExp(ur_usm_pool_handle_t pool, ur_usm_pool_info_t query, void* value, size_t* size) {
  return urUSMPoolGetInfo(pool, query, value != nullptr ? sizeof(size_t) : 0, value, size);
}

ur_result_t urUSMPoolSetInfoExp(ur_usm_pool_handle_t handle, ur_usm_pool_info_t query, void* value, size_t size) {
  return api([&] {
    const auto pool = find<Pool>(handle);
    need_pointers(value);
    need_at_most(query, UR_USM_POOL_INFO_USED_HIGH_EXP);
    size_t bytes = 0;
    need_size(size >= sizeof bytes, "the value is a size_t");
    std::memcpy(&bytes, value, sizeof bytes);
    if (query == UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP) return pool->set_release_threshold(bytes);
    const bool is_used = query == UR_USM_POOL_INFO_USED_HIGH_EXP;
    need(is_used || query == UR_USM_POOL_INFO_RESERVED_HIGH_EXP, UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION,
         "that figure cannot be set");
    need(bytes == 0, UR_RESULT_ERROR_INVALID_VALUE, "a peak can only be reset, with 0");
    pool->for_each_core(is_used ? &MemoryPool::reset_peak_used : &MemoryPool::reset_peak_reserved);
  });
}

ur_result_t urUSMPoolTrimToExp(ur_context_handle_t handle, ur_device_handle_t device, ur_usm_pool_handle_t pool,
                               size_t keep) {
  return api([&] {
    const auto context = find<Context>(handle);
    context->member(device);
    Pool::in(*context, pool)->for_each_core([&](MemoryPool& core) { core.trim(keep); });
  });
}

}  // extern "C"
}  // namespace heddle::ur
