// Copies and fills.
#include "transfer.h"

#include "array.h"
#include "stream.h"

namespace fake_cuda {
namespace {

/// The real driver takes this much from pageable memory without waiting for the stream.
constexpr size_t kStagingBytes = 64 << 10;

/// One side of a copy.
struct Side {
  std::optional<Range> range;
  cu::Array array = nullptr;
  size_t offset = 0, pitch = 0, slice_pitch = 0;
  std::shared_ptr<std::vector<std::byte>> staged;

  bool is_host() const { return range && range->is_host(); }
  bool is_pageable() const { return range && range->region() == nullptr; }

  std::byte* bytes() const {
    if (staged != nullptr) return staged->data();
    return range ? range->bytes() : Arrays::get(array)->memory->bytes + offset;
  }

  /// What an update of a graph must keep.
  std::string signature() const {
    if (!range) return "an array";
    return is_host() ? "the host" : "context " + std::to_string(reinterpret_cast<uintptr_t>(range->region()->context));
  }
};

struct Box {
  Side to, from;
  size_t width, height = 1, depth = 1;

  size_t span(const Side& side) const { return (depth - 1) * side.slice_pitch + (height - 1) * side.pitch + width; }

  void copy() const {
    std::byte* target = to.bytes();
    const std::byte* source = from.bytes();
    for (size_t z = 0; z < depth; ++z) {
      for (size_t y = 0; y < height; ++y)
        std::memmove(target + z * to.slice_pitch + y * to.pitch, source + z * from.slice_pitch + y * from.pitch, width);
    }
  }

  Work work() const {
    return gpu_work("a copy from " + from.signature() + " to " + to.signature(), [*this] { copy(); });
  }
};

Side array_side(const Context& owner, const cu::CopyEnd& end, const Box& box) {
  const auto array = Arrays::get(end.array);
  rule(array->context == &owner, "an array must be of the context that the copy names");
  rule(end.x_bytes % array->texel_bytes == 0 && box.width % array->texel_bytes == 0, "a copy must be of whole texels");
  rule(end.x_bytes + box.width <= array->row_bytes && end.y + box.height <= array->rows &&
           end.z + box.depth <= array->slices,
       "the box must lie within the array");
  const size_t slice_pitch = array->row_bytes * array->rows;
  return {{}, end.array, end.z * slice_pitch + end.y * array->row_bytes + end.x_bytes, array->row_bytes, slice_pitch};
}

Side side_of(const Context& context, const cu::CopyEnd& end, const Box& box, Use use) {
  rule(end.level == 0, "the level must be 0");
  const Context& owner = end.context != nullptr ? context_at(end.context) : context;
  if (end.type == cu::MemoryType::array) return array_side(owner, end, box);
  rule(end.pitch <= attribute(context.gpu, kMaxPitch), "the pitch must be within the GPU's limit");
  rule(end.pitch >= end.x_bytes + box.width, "the pitch must hold a row");
  rule(box.depth == 1 || end.height >= end.y + box.height, "the height must hold a slice");
  Side side{.pitch = end.pitch, .slice_pitch = end.pitch * end.height};
  const auto* base = static_cast<const std::byte*>(end.type == cu::MemoryType::host ? end.host : end.device);
  side.range.emplace(context, base + end.z * side.slice_pitch + end.y * side.pitch + end.x_bytes, box.span(side), use);
  const Region* region = side.range->region();
  if (end.type == cu::MemoryType::host) {
    rule(side.is_host() || region->kind == Kind::managed, "what is called host memory must not be a GPU's");
  } else if (end.type == cu::MemoryType::device) {
    rule(region != nullptr, "what is called device memory must be known to the driver");
    rule(end.context == nullptr || region->kind != Kind::device || region->context == &owner,
         "the memory must be of the context that the copy names");
  }
  return side;
}

Box box_of(const Context& context, const cu::Copy& copy) {
  Box box{{}, {}, copy.width_bytes, copy.height, copy.depth};
  rule(box.width != 0 && box.height != 0 && box.depth != 0, "the box must not be empty");
  box.to = side_of(context, copy.to, box, Use::write);
  box.from = side_of(context, copy.from, box, Use::read);
  return box;
}

/// Queues a copy. One that involves pageable memory, or no device memory, is done with the host's memory on return.
void submit(Stream& stream, Box box) {
  bool blocks = box.to.is_pageable() || box.from.is_pageable() || (box.to.is_host() && box.from.is_host());
  if (stream.is_capturing) {
    blocks = false;
  } else if (box.from.is_pageable() && !box.to.is_host() && box.span(box.from) <= kStagingBytes) {
    const std::byte* source = box.from.bytes();
    box.from.staged = std::make_shared<std::vector<std::byte>>(source, source + box.span(box.from));
    blocks = false;
  }
  stream.add(box.work());
  if (blocks) stream.synchronize();
}

Result fill(const char* function, const cu::Fill& what, cu::Stream handle) {
  return call(function, [&] {
    const auto stream = stream_at(handle);
    stream->add(fill_work(*stream->context, what));
  });
}

}  // namespace

Work copy_work(const Context& context, const cu::Copy& copy) {
  rule(copy.to.context == nullptr && copy.from.context == nullptr, "only a copy between peers names contexts");
  for (const cu::CopyEnd* end : {&copy.to, &copy.from}) {
    const auto region = end->type == cu::MemoryType::unified ? region_at(end->device) : nullptr;
    if (region == nullptr || region->kind != Kind::managed) continue;
    for (const Gpu& gpu : machine().gpus) {
      rule(gpu.attributes.at(kConcurrentManagedAccess) != 0,
           "where a GPU lacks concurrent access, a node must say where managed memory is");
    }
  }
  return box_of(context, copy).work();
}

Work fill_work(const Context& context, const cu::Fill& fill) {
  const size_t element = fill.element_bytes;
  rule(element == 1 || element == 2 || element == 4, "an element must have 1, 2 or 4 bytes");
  rule(fill.width != 0 && fill.height != 0, "the fill must not be empty");
  rule(reinterpret_cast<uintptr_t>(fill.to) % element == 0, "the address must be aligned to the element");
  rule(fill.height == 1 || (fill.pitch % element == 0 && fill.pitch >= fill.width * element &&
                            fill.pitch <= attribute(context.gpu, kMaxPitch)),
       "the pitch must be aligned to the element, hold a row, and be within the GPU's limit");
  const Range range(context, fill.to, (fill.height - 1) * fill.pitch + fill.width * element, Use::write);
  rule(range.region() != nullptr, "the memory must be known to the driver");
  range.require_direct_access();
  const std::string shape = fill.height == 1 ? "" : std::to_string(fill.width) + "x" + std::to_string(fill.height);
  return gpu_work("a fill " + shape, [=] {
    for (size_t y = 0; y < fill.height; ++y) {
      std::byte* row = range.bytes() + y * fill.pitch;
      std::memcpy(row, &fill.value, element);
      for (size_t done = element, size = fill.width * element; done < size; done *= 2)
        std::memcpy(row + done, row, std::min(done, size - done));
    }
  });
}

extern "C" {

Result cuMemcpyAsync(void* to, const void* from, size_t size, cu::Stream handle) {
  return call(__func__, [&] {
    const auto stream = stream_at(handle);
    const Context& context = *stream->context;
    submit(*stream, {{Range(context, to, size, Use::write)}, {Range(context, from, size, Use::read)}, size});
  });
}

Result cuMemcpy3DAsync_v2(const cu::Copy* copy, cu::Stream handle) {
  return call(__func__, [&] {
    const auto stream = stream_at(handle);
    rule(copy->to.context == nullptr && copy->from.context == nullptr, "only a copy between peers names contexts");
    submit(*stream, box_of(*stream->context, *copy));
  });
}

Result cuMemcpy3DPeerAsync(const cu::Copy* copy, cu::Stream handle) {
  return call(__func__, [&] {
    const auto stream = stream_at(handle);
    submit(*stream, box_of(*stream->context, *copy));
  });
}

Result cuMemsetD8Async(void* to, uint8_t value, size_t count, cu::Stream stream) {
  return fill(__func__, {to, 0, value, 1, count, 1}, stream);
}

Result cuMemsetD16Async(void* to, uint16_t value, size_t count, cu::Stream stream) {
  return fill(__func__, {to, 0, value, 2, count, 1}, stream);
}

Result cuMemsetD32Async(void* to, uint32_t value, size_t count, cu::Stream stream) {
  return fill(__func__, {to, 0, value, 4, count, 1}, stream);
}

Result cuMemsetD2D8Async(void* to, size_t pitch, uint8_t value, size_t width, size_t height, cu::Stream stream) {
  return fill(__func__, {to, pitch, value, 1, width, height}, stream);
}

Result cuMemsetD2D16Async(void* to, size_t pitch, uint16_t value, size_t width, size_t height, cu::Stream stream) {
  return fill(__func__, {to, pitch, value, 2, width, height}, stream);
}

Result cuMemsetD2D32Async(void* to, size_t pitch, uint32_t value, size_t width, size_t height, cu::Stream stream) {
  return fill(__func__, {to, pitch, value, 4, width, height}, stream);
}
}

}  // namespace fake_cuda
