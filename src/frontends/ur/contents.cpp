#include "frontends/ur/contents.h"

namespace heddle::ur {
namespace {

constexpr Storage::Ordering kOrdering = Storage::Ordering::across_devices;

}  // namespace

// The first replica is allocated at once, so that running out of memory is reported by the call that creates it.
Contents::Contents(const Context& context, size_t size)
    : storage_(std::make_shared<Storage>(size, kOrdering)), can_move_(context.cores.size() > 1) {
  storage_->address(context.cores.front());
}

Contents::Contents(const Context& context, const ImageShape& shape)
    : storage_(std::make_shared<Storage>(shape, kOrdering)), can_move_(context.cores.size() > 1) {
  storage_->image(*context.cores.front());
}

Contents::Contents(const Context& context, size_t size, void* home, const std::shared_ptr<const Allocation>& owned)
    : storage_(std::make_shared<Storage>(size, kOrdering)),
      // Pending work keeps an owned allocation alive, but not a pool's block, which the pool would reuse once freed.
      gives_home_back_(owned == nullptr || owned->pool != nullptr) {
  const Place place = make_place(Location::linear(home), {size});
  if (place.kind != MemoryKind::device) host_address_ = place.address;
  std::shared_ptr<const void> owner;
  if (owned) owner = {owned.get(), [owned](const void*) { ignoring_faults([&] { free_now(owned); }); }};
  storage_->start_at({place.address, std::move(owner), /*is_used_in_place=*/true});
  can_move_ = context.cores.size() > 1 || !storage_->is_at_home(*context.cores.front());
}

void Contents::add_use(Work& work, heddle::Device& device, bool writes) const {
  (can_move_ || gives_home_back_ ? work.uses : work.untracked_uses)
      .push_back({storage_, &device, 0, storage_->size(), writes});
}

void Contents::drop_handle() {
  if (--handles_ != 0 || !gives_home_back_) return;
  const auto hold = std::make_shared<Task>();
  const StorageUse use{storage_, nullptr, 0, storage_->size()};
  declare_uses({&use, 1}, hold);
  ignoring_faults([&] { hold->wait_for_dependencies(); });
  hold->release();
  storage_->wait_for_all_uses();
}

}  // namespace heddle::ur
