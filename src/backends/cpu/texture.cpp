#include "backends/cpu/texture.h"

#include <sys/mman.h>

#include <mutex>

#include "abi/cpu_texture.h"
#include "backends/cpu/pages.h"

namespace heddle::cpu {
namespace {

static_assert(static_cast<int>(ChannelKind::floating) == static_cast<int>(__heddle::ChannelKind::floating) &&
              static_cast<int>(ChannelKind::signed_integer) == static_cast<int>(__heddle::ChannelKind::signed_integer));
static_assert(static_cast<int>(Addressing::wrap) == static_cast<int>(__heddle::Addressing::wrap) &&
              static_cast<int>(Addressing::clamp) == static_cast<int>(__heddle::Addressing::clamp) &&
              static_cast<int>(Addressing::mirror) == static_cast<int>(__heddle::Addressing::mirror));

/// A handle is a descriptor's address, and must never be issued twice. So descriptors are allocated in sequence from
/// chunks of pages, and a chunk whose textures are all gone releases its memory but keeps its addresses.
std::shared_ptr<TextureDescriptor> new_descriptor() {
  constexpr size_t kSheetBytes = 64 << 10;
  constexpr size_t kSheetDescriptors = kSheetBytes / sizeof(TextureDescriptor);
  static std::mutex mutex;
  static auto& sheet = *new std::shared_ptr<TextureDescriptor>;
  static size_t used = kSheetDescriptors;

  const std::lock_guard lock(mutex);
  if (used == kSheetDescriptors) {
    sheet.reset(reinterpret_cast<TextureDescriptor*>(map_pages(kSheetBytes)),
                [](void* pages) { madvise(pages, kSheetBytes, MADV_DONTNEED); });
    used = 0;
  }
  return {sheet, sheet.get() + used++};
}

class Texture final : public backend::Texture {
 public:
  explicit Texture(const TextureDescriptor& descriptor) { *descriptor_ = descriptor; }
  uint64_t handle() const override { return reinterpret_cast<uintptr_t>(descriptor_.get()); }

 private:
  const std::shared_ptr<TextureDescriptor> descriptor_ = new_descriptor();
};

uint32_t at_least_one(size_t size) { return std::max<size_t>(size, 1); }

}  // namespace

std::unique_ptr<backend::Texture> make_texture(const backend::TextureSource& source, const Sampler* sampler) {
  const ImageShape& shape = source.shape;
  const Sampler sampling = sampler ? *sampler : Sampler{};
  TextureDescriptor descriptor{
      .data = reinterpret_cast<unsigned char*>(source.address),
      .row_pitch = source.row_pitch,
      .slice_pitch = source.slice_pitch,
      .size = {at_least_one(shape.width), at_least_one(shape.height), at_least_one(shape.depth)},
      .layers = at_least_one(shape.layers),
      .channels = shape.format.channels,
      .channel = {shape.format.channel_bytes, static_cast<__heddle::ChannelKind>(shape.format.kind)},
      .normalized_coordinates = sampling.normalized_coordinates,
      .normalized_read = sampling.normalized_read,
      .linear_filter = sampling.linear_filter,
      .srgb = sampling.srgb,
  };
  std::ranges::transform(sampling.addressing, descriptor.addressing,
                         [](Addressing mode) { return static_cast<__heddle::Addressing>(mode); });
  std::ranges::copy(sampling.border, descriptor.border);
  return std::make_unique<Texture>(descriptor);
}

}  // namespace heddle::cpu
