// Buffers, images and samplers.
#pragma once

#include <map>

#include "frontends/ur/contents.h"

namespace heddle::ur {

struct Memory : Object {
  using Opaque = ur_mem_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_MEM_OBJECT;

  Memory(std::shared_ptr<Context> owner, ur_mem_flags_t memory_flags, std::shared_ptr<Contents> held, size_t bytes)
      : context(std::move(owner)), flags(memory_flags), contents(std::move(held)), size(bytes) {
    contents->add_handle();
  }

  void abandoned() override { contents->drop_handle(); }

  void add_use(Work& work, const Site& site, bool writes) const { contents->add_use(work, site.device->core, writes); }

  const std::shared_ptr<Context> context;
  const ur_mem_flags_t flags;
  const std::shared_ptr<Contents> contents;
  const size_t size;
};

/// Looks up a buffer or image for use at `site`. It must belong to the site's context, except that two contexts with
/// the same single device can use each other's.
template <class T>
std::shared_ptr<T> find_memory(const Site& site, ur_mem_handle_t handle) {
  std::shared_ptr<T> memory = find<T>(handle);
  need(memory->context == site.context ||
           (!memory->contents->can_move() && memory->context->cores == site.context->cores),
       Context::kInvalid, "the buffer or image belongs to another context");
  return memory;
}

/// Validates the flags of a new buffer or image, and checks that `host` is given exactly when they call for it.
void check_memory_flags(ur_mem_flags_t flags, const void* host);

struct Buffer final : Memory {
  using Memory::Memory;

  /// A range that the program has mapped.
  struct Mapping {
    heddle::Device* device = nullptr;
    size_t offset = 0;
    size_t size = 0;
    bool writes = false;
    std::shared_ptr<const void> staging;
  };

  std::byte* address_on(heddle::Device& device) const { return contents->storage().address(&device) + origin; }

  size_t origin = 0;  // A sub-buffer's byte offset within `contents`.
  bool is_part = false;

  std::mutex mappings_mutex;
  std::multimap<const void*, Mapping> mappings;
};

struct Sampler final : Object {
  using Opaque = ur_sampler_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_SAMPLER;

  Sampler(std::shared_ptr<Context> owner, const ur_sampler_desc_t& description)
      : context(std::move(owner)), desc(description) {}

  const std::shared_ptr<Context> context;
  const ur_sampler_desc_t desc;
};

class Image final : public Memory {
 public:
  Image(const std::shared_ptr<Context>& owner, ur_mem_flags_t memory_flags, ur_image_format_t image_format,
        const ImageShape& image_shape);

  /// The object that a kernel receives for this image: a texture that uses `sampler`, or a surface if that is null.
  std::shared_ptr<Texture> view(heddle::Device& device, const Sampler* sampler);

  const ur_image_format_t format;
  const ImageShape shape;

 private:
  using ViewKey = std::tuple<heddle::Device*, int, int, bool>;

  std::mutex views_mutex_;
  std::map<ViewKey, std::shared_ptr<Texture>> views_;
};

}  // namespace heddle::ur
