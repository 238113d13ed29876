// Random 1D, 2D and 3D copies and fills between all kinds of memory change their box and no other byte.
#include <cstring>
#include <random>

#include "stress.h"

namespace conformance {
namespace {

constexpr size_t kArenaBytes = 1 << 17;

class Random {
 public:
  size_t below(size_t limit) { return bits_() % limit; }
  bool one_in(size_t cases) { return below(cases) == 0; }

 private:
  std::mt19937 bits_{1};
};

enum class Kind { device, pinned, pageable };

/// A block of memory, and a model of what it should hold.
class Arena {
 public:
  Arena(Kind kind, Random& random)
      : is_device(kind == Kind::device),
        model(tabulate(kArenaBytes, [&](size_t) { return static_cast<char>(random.below(256)); })),
        pageable_(kArenaBytes) {
    void* memory = pageable_.data();
    if (kind == Kind::device) REQUIRE_HIP(hipMalloc(device_.out(), kArenaBytes)), memory = device_;
    if (kind == Kind::pinned) REQUIRE_HIP(hipHostMalloc(pinned_.out(), kArenaBytes)), memory = pinned_;
    start = static_cast<char*>(memory);
    REQUIRE_HIP(hipMemcpy(start, model.data(), kArenaBytes, hipMemcpyDefault));
  }

  bool matches_model() const {
    static char seen[kArenaBytes];
    REQUIRE_HIP(hipMemcpy(seen, start, kArenaBytes, hipMemcpyDefault));
    return std::memcmp(seen, model.data(), kArenaBytes) == 0;
  }

  const bool is_device;
  std::vector<char> model;
  char* start = nullptr;

 private:
  Owned<void*, hipFree> device_;
  Owned<void*, hipHostFree> pinned_;
  std::vector<char> pageable_;
};

/// Where a box lies in an arena. Nothing is aligned, and a third of the pitches and heights leave no padding.
struct Place {
  Place(Arena& owner, hipExtent box, bool has_offset, Random& random)
      : arena(owner),
        base(64 + random.below(4096)),
        offset(has_offset ? hipPos{random.below(9), random.below(3), random.below(3)} : hipPos{}),
        pitch(offset.x + box.width + (random.one_in(3) ? 0 : random.below(70))),
        rows(offset.y + box.height + random.below(3)) {}

  char* address() const { return arena.start + base; }
  hipPitchedPtr pitched() const { return make_hipPitchedPtr(address(), pitch, pitch, rows); }
  char* model_row(size_t y, size_t z) const {
    return &arena.model[base + ((offset.z + z) * rows + offset.y + y) * pitch + offset.x];
  }

  Arena& arena;
  size_t base;
  hipPos offset;
  size_t pitch;
  size_t rows;
};

// With no stream, both of these use the synchronous form of the call.

hipError_t fill(size_t rank, hipExtent box, const Place& to, int value, hipStream_t stream) {
  if (stream == nullptr) {
    if (rank == 1) return hipMemset(to.address(), value, box.width);
    if (rank == 2) return hipMemset2D(to.address(), to.pitch, value, box.width, box.height);
    return hipMemset3D(to.pitched(), value, box);
  }
  if (rank == 1) return hipMemsetAsync(to.address(), value, box.width, stream);
  if (rank == 2) return hipMemset2DAsync(to.address(), to.pitch, value, box.width, box.height, stream);
  return hipMemset3DAsync(to.pitched(), value, box, stream);
}

hipError_t copy(size_t rank, hipExtent box, const Place& to, const Place& from, hipMemcpyKind kind,
                hipStream_t stream) {
  const hipMemcpy3DParms whole{nullptr, from.offset, from.pitched(), nullptr, to.offset, to.pitched(), box, kind};
  if (stream == nullptr) {
    if (rank == 1) return hipMemcpy(to.address(), from.address(), box.width, kind);
    if (rank == 2) return hipMemcpy2D(to.address(), to.pitch, from.address(), from.pitch, box.width, box.height, kind);
    return hipMemcpy3D(&whole);
  }
  if (rank == 1) return hipMemcpyAsync(to.address(), from.address(), box.width, kind, stream);
  if (rank == 3) return hipMemcpy3DAsync(&whole, stream);
  return hipMemcpy2DAsync(to.address(), to.pitch, from.address(), from.pitch, box.width, box.height, kind, stream);
}

hipMemcpyKind direction(const Arena& to, const Arena& from) {
  if (from.is_device) return to.is_device ? hipMemcpyDeviceToDevice : hipMemcpyDeviceToHost;
  return to.is_device ? hipMemcpyHostToDevice : hipMemcpyHostToHost;
}

TEST(RandomCopies, ChangeTheirBoxAndNoOtherByte) {
  Random random;
  Arena arenas[] = {{Kind::device, random}, {Kind::device, random},   {Kind::pinned, random},
                    {Kind::pinned, random}, {Kind::pageable, random}, {Kind::pageable, random}};
  constexpr size_t kArenas = std::size(arenas);
  const Stream own_stream;
  for (int step = 0; step < 10'000; ++step) {
    const size_t target = random.below(kArenas);
    const size_t source = (target + 1 + random.below(kArenas - 1)) % kArenas;
    const size_t rank = 1 + random.below(3);
    const bool is_fill = arenas[target].is_device && random.one_in(4);
    const hipStream_t stream = random.one_in(2) ? hipStream_t{own_stream} : nullptr;
    const hipExtent box{1 + random.below(rank == 1 ? 9000 : 300), rank > 1 ? 1 + random.below(16) : 1,
                        rank > 2 ? 1 + random.below(8) : 1};
    const Place to(arenas[target], box, rank == 3 && !is_fill, random);
    const Place from(arenas[source], box, rank == 3, random);
    const hipMemcpyKind kind = random.one_in(2) ? hipMemcpyDefault : direction(to.arena, from.arena);

    ASSERT_HIP(is_fill ? fill(rank, box, to, step, stream) : copy(rank, box, to, from, kind, stream))
        << "step " << step;
    for (size_t z = 0; z < box.depth; ++z) {
      for (size_t y = 0; y < box.height; ++y) {
        if (is_fill) std::memset(to.model_row(y, z), step, box.width);
        if (!is_fill) std::memcpy(to.model_row(y, z), from.model_row(y, z), box.width);
      }
    }
    ASSERT_HIP(hipDeviceSynchronize());
    ASSERT_TRUE(to.arena.matches_model())
        << "step " << step << ": a " << (is_fill ? "fill" : "copy") << " of " << box.width << " x " << box.height
        << " x " << box.depth << ", from arena " << source << " to " << target;
  }
}

}  // namespace
}  // namespace conformance
