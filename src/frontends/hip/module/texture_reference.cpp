#include "frontends/hip/module/texture_reference.h"

#include <algorithm>
#include <array>

#include "frontends/hip/address/allocation.h"
#include "frontends/hip/address/registration.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/image/array.h"
#include "frontends/hip/image/mipmap.h"
#include "frontends/hip/recode.h"

namespace heddle::hip {
namespace {

using Colour = std::array<float, 4>;

struct Binding {
  hipResourceDesc resource{};
  size_t offset = 0;
  hipTextureObject_t object = nullptr;
};

struct References {
  std::mutex mutex;
  std::map<std::pair<const textureReference*, const Device*>, Binding> bindings;
  // textureReference has no field for the border colour.
  std::map<const textureReference*, Colour> borders;
};

References& references() { return immortal<References>(); }

Colour border_of(const textureReference* reference) {
  const std::lock_guard lock(references().mutex);
  return references().borders[reference];
}

void set_border(const textureReference* reference, const float* colour) {
  const std::lock_guard lock(references().mutex);
  std::copy_n(colour, 4, references().borders[reference].begin());
}

hipTextureDesc sampling_of(const textureReference& from) {
  hipTextureDesc to{.filterMode = from.filterMode,
                    .readMode = from.readMode,
                    .sRGB = from.sRGB,
                    .normalizedCoords = from.normalized,
                    .maxAnisotropy = from.maxAnisotropy,
                    .mipmapFilterMode = from.mipmapFilterMode,
                    .mipmapLevelBias = from.mipmapLevelBias,
                    .minMipmapLevelClamp = from.minMipmapLevelClamp,
                    .maxMipmapLevelClamp = from.maxMipmapLevelClamp};
  std::ranges::copy(from.addressMode, to.addressMode);
  std::ranges::copy(references().borders[&from], to.borderColor);
  return to;
}

/// Replaces the binding on the current device, or unbinds if `binding` is empty. It first waits for the device, so
/// launches that were already submitted still read the old binding.
void rebind(const textureReference* reference, std::optional<Binding> binding) {
  need(reference != nullptr);
  Device& device = current_device();
  const auto variable = find_variable(reference, device);
  need(variable->size == sizeof(hipTextureObject_t), hipErrorInvalidSymbol);
  refuse_unsafe_during_capture();
  device.synchronize();

  const std::lock_guard lock(references().mutex);
  hipTextureObject_t object = nullptr;
  if (binding) {
    const hipTextureDesc sampling = sampling_of(*reference);
    pass_on(hipCreateTextureObject(&object, &binding->resource, &sampling, nullptr));
    binding->object = object;
  }
  const auto earlier = references().bindings.extract({reference, &device});
  if (binding) references().bindings[{reference, &device}] = *binding;
  const_cast<textureReference*>(reference)->textureObject = object;
  pass_on(hipMemcpyHtoD(variable->address, static_cast<const void*>(&object), sizeof(hipTextureObject_t)));
  if (earlier) pass_on(hipDestroyTextureObject(earlier.mapped().object));
}

std::optional<Binding> find_binding(const textureReference* reference) {
  need(reference != nullptr);
  const std::lock_guard lock(references().mutex);
  const auto found = references().bindings.find({reference, &current_device()});
  return found == references().bindings.end() ? std::nullopt : std::optional(found->second);
}

hipResourceDesc bound_resource(const textureReference* reference, std::initializer_list<hipResourceType> types) {
  const std::optional<Binding> binding = find_binding(reference);
  if (!binding || std::ranges::count(types, binding->resource.resType) == 0) refuse(hipErrorInvalidValue);
  return binding->resource;
}

/// Binds from the aligned address `start` at or before `address`. `describe(start, lead)` returns the resource, where
/// `lead` is the number of bytes from `start` to `address`.
void bind_memory(size_t* offset, const textureReference* reference, const void* address, const auto& describe) {
  const size_t lead = to_handle(address) % current_device().info().texture_alignment;
  need(lead == 0 || offset != nullptr);
  rebind(reference, Binding{describe(to_opaque<void*>(to_handle(address) - lead), lead), lead});
  offer(offset, lead);
}

/// Gives the reference the array's format, as HIP_TRSA_OVERRIDE_FORMAT asks.
void take_format(textureReference& reference, const Array& array) {
  const TexelFormat& texel = array.image->shape().format;
  reference.channelDesc = array.format;
  reference.format = to_array_format(texel);
  reference.numChannels = static_cast<int>(texel.channels);
}

/// Applies `edit` to a reference and rebinds its texture, if any. Undoes the edit if either step fails.
hipError_t change(textureReference* reference, const auto& edit) {
  return api([&] {
    const textureReference before = deref(reference);
    const Colour border = border_of(reference);
    try {
      edit(*reference);
      if (const auto binding = find_binding(reference)) rebind(reference, binding);
    } catch (...) {
      *reference = before;
      set_border(reference, border.data());
      throw;
    }
  });
}

}  // namespace

void forget_reference(const textureReference* reference) {
  const std::lock_guard lock(references().mutex);
  references().borders.erase(reference);
  for (const Device* device : devices()) {
    const DeviceScope scope(*device);
    if (const auto entry = references().bindings.extract({reference, device}))
      pass_on(hipDestroyTextureObject(entry.mapped().object));
  }
}

void forget_texture_bindings(const Device& device) {
  const std::lock_guard lock(references().mutex);
  std::erase_if(references().bindings, [&](const auto& entry) { return entry.first.second == &device; });
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipBindTexture(size_t* offset, const textureReference* reference, const void* address,
                          const hipChannelFormatDesc* format, size_t bytes) {
  return api([&] {
    const auto memory = known_memory(address);
    const size_t rest = memory->size - (to_handle(address) - to_handle(memory->address));
    bind_memory(offset, reference, address, [&](void* start, size_t lead) {
      return hipResourceDesc{hipResourceTypeLinear, {.linear = {start, deref(format), lead + std::min(bytes, rest)}}};
    });
  });
}

hipError_t hipBindTexture2D(size_t* offset, const textureReference* reference, const void* address,
                            const hipChannelFormatDesc* format, size_t width, size_t height, size_t pitch) {
  return api([&] {
    bind_memory(offset, reference, address, [&](void* start, size_t lead) {
      const size_t full_width = checked_add(width, lead / to_texel_format(deref(format)).bytes());
      return hipResourceDesc{hipResourceTypePitch2D, {.pitch2D = {start, *format, full_width, height, pitch}}};
    });
  });
}

// An array is always read in its own format, so these two ignore `format`.

hipError_t hipBindTextureToArray(const textureReference* reference, hipArray_const_t array,
                                 const hipChannelFormatDesc* format) {
  return api([&] {
    need(format != nullptr);
    rebind(reference, Binding{{hipResourceTypeArray, {.array = {const_cast<hipArray_t>(array)}}}});
  });
}

hipError_t hipBindTextureToMipmappedArray(const textureReference* reference, hipMipmappedArray_const_t mipmap,
                                          const hipChannelFormatDesc* format) {
  return api([&] {
    need(format != nullptr);
    rebind(reference, Binding{{hipResourceTypeMipmappedArray, {.mipmap = {const_cast<hipMipmappedArray_t>(mipmap)}}}});
  });
}

hipError_t hipUnbindTexture(const textureReference* reference) {
  return api([&] { rebind(reference, std::nullopt); });
}

hipError_t hipGetTextureAlignmentOffset(size_t* offset, const textureReference* reference) {
  return api([&] { deref(offset) = find_binding(reference).value_or(Binding{}).offset; });
}

hipError_t hipGetTextureReference(const textureReference** reference, const void* symbol) {
  return api([&] {
    need(reference != nullptr && symbol != nullptr);
    need(find_variable(symbol, current_device())->size == sizeof(hipTextureObject_t), hipErrorInvalidSymbol);
    *reference = static_cast<const textureReference*>(symbol);
  });
}

hipError_t hipTexRefSetAddress(size_t* offset, textureReference* reference, hipDeviceptr_t address, size_t bytes) {
  return api([&] { return hipBindTexture(offset, reference, address, &deref(reference).channelDesc, bytes); });
}

hipError_t hipTexRefSetAddress2D(textureReference* reference, const HIP_ARRAY_DESCRIPTOR* description,
                                 hipDeviceptr_t address, size_t pitch) {
  return api([&] {
    const auto& [width, height, format, channels] = deref(description);
    const hipChannelFormatDesc texel = to_channel_format(format, channels);
    return hipBindTexture2D(nullptr, reference, address, &texel, width, height, pitch);
  });
}

hipError_t hipTexRefSetArray(textureReference* reference, hipArray_const_t array, unsigned int flags) {
  return api([&] {
    need(has_only(flags, HIP_TRSA_OVERRIDE_FORMAT));
    pass_on(hipBindTextureToArray(reference, array, &deref(reference).channelDesc));
    take_format(*reference, *look_up(arrays(), array, hipErrorInvalidValue));
  });
}

hipError_t hipTexRefSetMipmappedArray(textureReference* reference, hipMipmappedArray_t mipmap, unsigned int flags) {
  return api([&] {
    need(has_only(flags, HIP_TRSA_OVERRIDE_FORMAT));
    pass_on(hipBindTextureToMipmappedArray(reference, mipmap, &deref(reference).channelDesc));
    take_format(*reference, *find_levels(mipmap).front());
  });
}

hipError_t hipTexRefGetAddress(hipDeviceptr_t* address, const textureReference* reference) {
  return api([&] {
    deref(address) = bound_resource(reference, {hipResourceTypeLinear, hipResourceTypePitch2D}).res.linear.devPtr;
  });
}

hipError_t hipTexRefGetArray(hipArray_t* array, const textureReference* reference) {
  return api([&] { deref(array) = bound_resource(reference, {hipResourceTypeArray}).res.array.array; });
}

hipError_t hipTexRefGetMipMappedArray(hipMipmappedArray_t* mipmap, const textureReference* reference) {
  return api([&] { deref(mipmap) = bound_resource(reference, {hipResourceTypeMipmappedArray}).res.mipmap.mipmap; });
}

hipError_t hipTexRefSetAddressMode(textureReference* reference, int axis, hipTextureAddressMode mode) {
  return change(reference, [&](textureReference& changed) {
    need(axis >= 0 && axis < 3 && is_at_most(mode, hipAddressModeBorder));
    changed.addressMode[axis] = mode;
  });
}

hipError_t hipTexRefGetAddressMode(hipTextureAddressMode* mode, const textureReference* reference, int axis) {
  return api([&] {
    need(axis >= 0 && axis < 3);
    deref(mode) = deref(reference).addressMode[axis];
  });
}

hipError_t hipTexRefSetFlags(textureReference* reference, unsigned int flags) {
  return change(reference, [&](textureReference& changed) {
    changed.readMode = (flags & HIP_TRSF_READ_AS_INTEGER) != 0 ? hipReadModeElementType : hipReadModeNormalizedFloat;
    changed.normalized = (flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0;
    changed.sRGB = (flags & HIP_TRSF_SRGB) != 0;
  });
}

hipError_t hipTexRefGetFlags(unsigned int* flags, const textureReference* reference) {
  return api([&] {
    deref(flags) = (deref(reference).readMode == hipReadModeElementType ? HIP_TRSF_READ_AS_INTEGER : 0) |
                   (reference->normalized != 0 ? HIP_TRSF_NORMALIZED_COORDINATES : 0) |
                   (reference->sRGB != 0 ? HIP_TRSF_SRGB : 0);
  });
}

hipError_t hipTexRefSetFormat(textureReference* reference, hipArray_Format format, int channels) {
  return change(reference, [&](textureReference& changed) {
    changed.channelDesc = to_channel_format(format, channels);
    changed.format = format;
    changed.numChannels = channels;
  });
}

hipError_t hipTexRefGetFormat(hipArray_Format* format, int* channels, const textureReference* reference) {
  return api([&] {
    const TexelFormat texel = to_texel_format(deref(reference).channelDesc);
    offer(format, to_array_format(texel));
    offer(channels, static_cast<int>(texel.channels));
  });
}

hipError_t hipTexRefSetBorderColor(textureReference* reference, float* colour) {
  return change(reference, [&](const textureReference&) { set_border(reference, &deref(colour)); });
}

hipError_t hipTexRefGetBorderColor(float* colour, const textureReference* reference) {
  return api([&] { std::ranges::copy(border_of(&deref(reference)), &deref(colour)); });
}

hipError_t hipTexRefSetMipmapLevelClamp(textureReference* reference, float lowest, float highest) {
  return change(reference, [&](textureReference& changed) {
    changed.minMipmapLevelClamp = lowest;
    changed.maxMipmapLevelClamp = highest;
  });
}

hipError_t hipTexRefGetMipmapLevelClamp(float* lowest, float* highest, const textureReference* reference) {
  return api([&] {
    deref(lowest) = deref(reference).minMipmapLevelClamp;
    deref(highest) = reference->maxMipmapLevelClamp;
  });
}

hipError_t hipTexRefSetFilterMode(textureReference* reference, hipTextureFilterMode mode) {
  return change(reference, [&](textureReference& changed) {
    need(is_at_most(mode, hipFilterModeLinear));
    changed.filterMode = mode;
  });
}

hipError_t hipTexRefGetFilterMode(hipTextureFilterMode* mode, const textureReference* reference) {
  return api([&] { deref(mode) = deref(reference).filterMode; });
}

hipError_t hipTexRefSetMipmapFilterMode(textureReference* reference, hipTextureFilterMode mode) {
  return change(reference, [&](textureReference& changed) {
    need(is_at_most(mode, hipFilterModeLinear));
    changed.mipmapFilterMode = mode;
  });
}

hipError_t hipTexRefGetMipmapFilterMode(hipTextureFilterMode* mode, const textureReference* reference) {
  return api([&] { deref(mode) = deref(reference).mipmapFilterMode; });
}

hipError_t hipTexRefSetMipmapLevelBias(textureReference* reference, float bias) {
  return change(reference, [&](textureReference& changed) { changed.mipmapLevelBias = bias; });
}

hipError_t hipTexRefGetMipmapLevelBias(float* bias, const textureReference* reference) {
  return api([&] { deref(bias) = deref(reference).mipmapLevelBias; });
}

hipError_t hipTexRefSetMaxAnisotropy(textureReference* reference, unsigned int ratio) {
  return change(reference, [&](textureReference& changed) { changed.maxAnisotropy = ratio; });
}

hipError_t hipTexRefGetMaxAnisotropy(int* ratio, const textureReference* reference) {
  return api([&] { deref(ratio) = static_cast<int>(deref(reference).maxAnisotropy); });
}
