// Texture references, the older alternative to texture objects. A binding applies only to the current device.
#pragma once

#include <hip/detail/texture_api.h>
#include <limits.h>

#define HIP_TRSA_OVERRIDE_FORMAT 0x01

/// Kernels must add `*offset` bytes to the positions that they read. It is 0 if `address` is aligned for a texture.
__HEDDLE_API hipError_t hipBindTexture(size_t* offset, const textureReference* reference, const void* address,
                                       const hipChannelFormatDesc* format, size_t bytes __HEDDLE_DEFAULT(UINT_MAX));
__HEDDLE_API hipError_t hipBindTexture2D(size_t* offset, const textureReference* reference, const void* address,
                                         const hipChannelFormatDesc* format, size_t width, size_t height, size_t pitch);
__HEDDLE_API hipError_t hipBindTextureToArray(const textureReference* reference, hipArray_const_t array,
                                              const hipChannelFormatDesc* format);
__HEDDLE_API hipError_t hipBindTextureToMipmappedArray(const textureReference* reference,
                                                       hipMipmappedArray_const_t mipmap,
                                                       const hipChannelFormatDesc* format);
__HEDDLE_API hipError_t hipUnbindTexture(const textureReference* reference);
__HEDDLE_API hipError_t hipGetTextureAlignmentOffset(size_t* offset, const textureReference* reference);
__HEDDLE_API hipError_t hipGetTextureReference(const textureReference** reference, const void* symbol);

__HEDDLE_API hipError_t hipTexRefSetAddress(size_t* offset, textureReference* reference, hipDeviceptr_t address,
                                            size_t bytes);
__HEDDLE_API hipError_t hipTexRefSetAddress2D(textureReference* reference, const HIP_ARRAY_DESCRIPTOR* description,
                                              hipDeviceptr_t address, size_t pitch);
__HEDDLE_API hipError_t hipTexRefSetArray(textureReference* reference, hipArray_const_t array, unsigned int flags);
__HEDDLE_API hipError_t hipTexRefSetMipmappedArray(textureReference* reference, hipMipmappedArray_t mipmap,
                                                   unsigned int flags);
__HEDDLE_API hipError_t hipTexRefGetAddress(hipDeviceptr_t* address, const textureReference* reference);
__HEDDLE_API hipError_t hipTexRefGetArray(hipArray_t* array, const textureReference* reference);
__HEDDLE_API hipError_t hipTexRefGetMipMappedArray(hipMipmappedArray_t* mipmap, const textureReference* reference);

// The setters take effect at once, even on a reference that is already bound.
__HEDDLE_API hipError_t hipTexRefSetAddressMode(textureReference* reference, int axis, hipTextureAddressMode mode);
__HEDDLE_API hipError_t hipTexRefGetAddressMode(hipTextureAddressMode* mode, const textureReference* reference,
                                                int axis);
__HEDDLE_API hipError_t hipTexRefSetFilterMode(textureReference* reference, hipTextureFilterMode mode);
__HEDDLE_API hipError_t hipTexRefGetFilterMode(hipTextureFilterMode* mode, const textureReference* reference);
__HEDDLE_API hipError_t hipTexRefSetFlags(textureReference* reference, unsigned int flags);
__HEDDLE_API hipError_t hipTexRefGetFlags(unsigned int* flags, const textureReference* reference);
__HEDDLE_API hipError_t hipTexRefSetFormat(textureReference* reference, hipArray_Format format, int channels);
__HEDDLE_API hipError_t hipTexRefGetFormat(hipArray_Format* format, int* channels, const textureReference* reference);
__HEDDLE_API hipError_t hipTexRefSetBorderColor(textureReference* reference, float* colour);
__HEDDLE_API hipError_t hipTexRefGetBorderColor(float* colour, const textureReference* reference);
__HEDDLE_API hipError_t hipTexRefSetMaxAnisotropy(textureReference* reference, unsigned int ratio);
__HEDDLE_API hipError_t hipTexRefGetMaxAnisotropy(int* ratio, const textureReference* reference);
__HEDDLE_API hipError_t hipTexRefSetMipmapFilterMode(textureReference* reference, hipTextureFilterMode mode);
__HEDDLE_API hipError_t hipTexRefGetMipmapFilterMode(hipTextureFilterMode* mode, const textureReference* reference);
__HEDDLE_API hipError_t hipTexRefSetMipmapLevelBias(textureReference* reference, float bias);
__HEDDLE_API hipError_t hipTexRefGetMipmapLevelBias(float* bias, const textureReference* reference);
__HEDDLE_API hipError_t hipTexRefSetMipmapLevelClamp(textureReference* reference, float lowest, float highest);
__HEDDLE_API hipError_t hipTexRefGetMipmapLevelClamp(float* lowest, float* highest, const textureReference* reference);

#ifdef __cplusplus
extern "C++" {

inline hipError_t hipBindTexture(size_t* offset, const textureReference& reference, const void* address,
                                 size_t bytes = UINT_MAX) {
  return hipBindTexture(offset, &reference, address, &reference.channelDesc, bytes);
}
inline hipError_t hipBindTexture(size_t* offset, const textureReference& reference, const void* address,
                                 const hipChannelFormatDesc& format, size_t bytes = UINT_MAX) {
  return hipBindTexture(offset, &reference, address, &format, bytes);
}
inline hipError_t hipBindTexture2D(size_t* offset, const textureReference& reference, const void* address, size_t width,
                                   size_t height, size_t pitch) {
  return hipBindTexture2D(offset, &reference, address, &reference.channelDesc, width, height, pitch);
}
inline hipError_t hipBindTexture2D(size_t* offset, const textureReference& reference, const void* address,
                                   const hipChannelFormatDesc& format, size_t width, size_t height, size_t pitch) {
  return hipBindTexture2D(offset, &reference, address, &format, width, height, pitch);
}
inline hipError_t hipBindTextureToArray(const textureReference& reference, hipArray_const_t array) {
  return hipBindTextureToArray(&reference, array, &reference.channelDesc);
}
inline hipError_t hipBindTextureToArray(const textureReference& reference, hipArray_const_t array,
                                        const hipChannelFormatDesc& format) {
  return hipBindTextureToArray(&reference, array, &format);
}
inline hipError_t hipBindTextureToMipmappedArray(const textureReference& reference, hipMipmappedArray_const_t mipmap) {
  return hipBindTextureToMipmappedArray(&reference, mipmap, &reference.channelDesc);
}
inline hipError_t hipBindTextureToMipmappedArray(const textureReference& reference, hipMipmappedArray_const_t mipmap,
                                                 const hipChannelFormatDesc& format) {
  return hipBindTextureToMipmappedArray(&reference, mipmap, &format);
}
inline hipError_t hipUnbindTexture(const textureReference& reference) { return hipUnbindTexture(&reference); }
}
#endif
