// Copy and Fill, to which every API's transfers are reduced. Bounds are checked when one is made, and never again.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "core/device/device_info.h"
#include "core/geometry.h"

namespace heddle {

struct Allocation;
class Image;

/// One end of a transfer, as an API describes it.
struct Location {
  static Location linear(const void* address) { return {address}; }

  /// A pitch of 0 means tightly packed: the box's own width, or its own height times `row_pitch`.
  static Location pitched(const void* address, size_t row_pitch, size_t slice_pitch = 0, Offset origin = {}) {
    return {address, row_pitch, slice_pitch, origin};
  }

  static Location in_image(std::shared_ptr<Image> image, Offset origin = {}) {
    return {nullptr, 0, 0, origin, std::move(image)};
  }

  const void* address = nullptr;
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
  Offset origin;
  std::shared_ptr<Image> image;
};

/// One end of a checked transfer: pitched memory, or else a box in an image that only its back end can address. It
/// keeps the memory or the image alive.
struct Place {
  std::byte* address = nullptr;  // The box's first byte.
  size_t row_pitch = 0;          // At least the box's width, with no alignment.
  size_t slice_pitch = 0;        // At least what one slice of the box spans; not always a multiple of row_pitch.
  std::shared_ptr<const Allocation> allocation;  // Null for pageable memory.

  std::shared_ptr<Image> image;  // Set only if `address` is null. Then Image::opaque() is not null.
  Offset origin;                 // Within `image`.

  MemoryKind kind = MemoryKind::pageable;  // `device` for an image.
};

struct Copy {
  Place to;
  Place from;
  Extent extent;  // Never empty.
};

struct Fill {
  Place to;             // Never an image.
  Extent extent;        // Never empty. Its width is a multiple of the pattern's length.
  std::string pattern;  // Not empty, and of any length and alignment. It restarts at each row.
};

/// Throws invalid_pitch for a row wider than its pitch, and invalid_value for an empty extent, a null address, slices
/// that overlap, a box that leaves its allocation or image or cuts a texel, and any overflow.
Place make_place(const Location& location, Extent extent);

/// Throws as make_place does.
Copy make_copy(const Location& to, const Location& from, Extent extent);

/// Throws as make_place does, and for an image or a width that is no multiple of the pattern's length.
Fill make_fill(const Location& to, Extent extent, std::string_view pattern);

}  // namespace heddle
