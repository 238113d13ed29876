// The base of all cooperative groups, and the groups that lie within a warp.
#pragma once

#include <heddle/grid_primitives.h>
#include <heddle/service_primitives.h>
#include <heddle/warp.h>

namespace __heddle {

HEDDLE_DEVICE unsigned lane_count(Lanes lanes) { return static_cast<unsigned>(__builtin_popcountll(lanes)); }
HEDDLE_DEVICE Lanes lanes_below(unsigned lane) { return lane < 64 ? (1ULL << lane) - 1 : ~0ULL; }

/// The lane with the given rank in the set `lanes`: the position of its `rank`-th set bit, counting from 0.
HEDDLE_DEVICE unsigned lane_at(Lanes lanes, unsigned rank) {
  unsigned lane = 0;
#pragma unroll
  for (unsigned step = 32; step != 0; step /= 2)
    lane += lane_count(lanes & lanes_below(lane + step)) <= rank ? step : 0;
  return lane;
}

}  // namespace __heddle

namespace cooperative_groups {

class coalesced_group;

/// One thread's view of a group of any kind. After inlining the kind is a constant, so the tests on it cost nothing.
class thread_group {
 public:
  HEDDLE_DEVICE unsigned size() const { return size_; }
  HEDDLE_DEVICE unsigned num_threads() const { return size_; }
  HEDDLE_DEVICE unsigned thread_rank() const { return rank_; }
  /// This group's index among the parts of its parent, and the number of those parts.
  HEDDLE_DEVICE unsigned meta_group_rank() const { return part_; }
  HEDDLE_DEVICE unsigned meta_group_size() const { return parts_; }
  HEDDLE_DEVICE bool is_valid() const { return kind_ < Kind::grid || __heddle_is_cooperative(); }

  HEDDLE_DEVICE void sync() const {
    if (kind_ == Kind::team) return __heddle_team_barrier();
    if (kind_ == Kind::grid) return __heddle_grid_barrier();
    if (kind_ == Kind::block) return __heddle_barrier();
    __heddle_warp_barrier(lanes_);
  }

 protected:
  enum class Kind { tile, coalesced, block, grid, team };

  friend __device__ thread_group tiled_partition(const thread_group& parent, unsigned size);

  HEDDLE_DEVICE thread_group(Kind kind, unsigned size, unsigned rank) : kind_(kind), size_(size), rank_(rank) {}

  HEDDLE_DEVICE explicit thread_group(__heddle::Lanes lanes)
      : kind_(Kind::coalesced),
        size_(__heddle::lane_count(lanes)),
        rank_(__heddle::lane_count(lanes & __heddle::lanes_below(__heddle_lane_id()))),
        lanes_(lanes) {}

  /// Splits `parent` into tiles of `size` threads, and constructs the tile that contains the calling thread.
  HEDDLE_DEVICE thread_group(const thread_group& parent, unsigned size)
      : kind_(Kind::tile), size_(size), rank_(parent.rank_ & (size - 1)) {
    using namespace __heddle;
    const unsigned largest = parent.kind_ == Kind::coalesced ? 64 : __heddle_warp_size();
    if (size == 0 || (size & (size - 1)) != 0 || size > largest || parent.kind_ >= Kind::grid)
      __heddle_assert_fail("a tile is part of a block, and a power of two within the warp size", "cooperative groups",
                           0, "tiled_partition");
    part_ = parent.rank_ / size;
    parts_ = (parent.size_ + size - 1) / size;
    lanes_ = lanes_below(size) << (__heddle_lane_id() & ~(size - 1));
    const unsigned first = parent.rank_ - rank_;
    if (first + size > parent.size_) size_ = parent.size_ - first;
    if (parent.kind_ != Kind::coalesced) return;

    kind_ = Kind::coalesced;
    lanes_ = parent.lanes_ & ~lanes_below(lane_at(parent.lanes_, first));
    if (first + size < parent.size_) lanes_ &= lanes_below(lane_at(parent.lanes_, first + size));
  }

  Kind kind_;
  unsigned size_;
  unsigned rank_;
  __heddle::Lanes lanes_ = 0;
  unsigned part_ = 0;
  unsigned parts_ = 1;
};

/// A group within one warp. The masks that it returns have a bit for each rank in the group, not for each lane.
class tiled_group : public thread_group {
 public:
  template <class T>
  HEDDLE_DEVICE T shfl(T value, unsigned rank) const {
    return from_rank(value, rank % size_);
  }
  // A thread whose source is outside the group keeps its own value.
  template <class T>
  HEDDLE_DEVICE T shfl_down(T value, unsigned delta) const {
    return from_rank(value, delta < size_ - rank_ ? rank_ + delta : rank_);
  }
  template <class T>
  HEDDLE_DEVICE T shfl_up(T value, unsigned delta) const {
    return from_rank(value, delta <= rank_ ? rank_ - delta : rank_);
  }

  HEDDLE_DEVICE unsigned long long ballot(int vote) const { return by_rank(voters(vote != 0)); }
  HEDDLE_DEVICE int any(int vote) const { return voters(vote != 0) != 0; }
  HEDDLE_DEVICE int all(int vote) const { return voters(vote == 0) == 0; }

  template <class T>
  HEDDLE_DEVICE unsigned long long match_any(T value) const {
    return by_rank(peers(value));
  }
  template <class T>
  HEDDLE_DEVICE unsigned long long match_all(T value, int& all_match) const {
    all_match = all(__heddle::words_of(value).equals(__heddle::words_of(from_rank(value, 0))));
    const unsigned long long everyone = ballot(1);
    return all_match != 0 ? everyone : 0;
  }

 protected:
  friend __device__ coalesced_group binary_partition(const tiled_group& parent, bool side);
  template <class Label>
  friend __device__ coalesced_group labeled_partition(const tiled_group& parent, Label label);
  friend __device__ tiled_group tiled_partition(const tiled_group& parent, unsigned size);

  HEDDLE_DEVICE explicit tiled_group(__heddle::Lanes lanes) : thread_group(lanes) {}
  HEDDLE_DEVICE tiled_group(const thread_group& parent, unsigned size) : thread_group(parent, size) {}

 private:
  template <class T>
  HEDDLE_DEVICE T from_rank(T value, unsigned rank) const {
    return __heddle::shuffle(lanes_, value,
                             kind_ == Kind::tile ? __heddle_lane_id() - rank_ + rank : __heddle::lane_at(lanes_, rank));
  }

  HEDDLE_DEVICE __heddle::Lanes voters(bool vote) const { return __heddle_ballot(lanes_, vote) & lanes_; }

  // The lanes that hold the same value. It votes bit by bit, so that all groups in a warp take the same steps.
  template <class T>
  HEDDLE_DEVICE __heddle::Lanes peers(const T& value) const {
    unsigned char bytes[sizeof(T)];
    __builtin_memcpy(bytes, &value, sizeof(T));
    __heddle::Lanes same = voters(true);
#pragma unroll
    for (const unsigned char byte : bytes) {
      for (unsigned bit = 1; bit < 256; bit *= 2) {
        const __heddle::Lanes set = voters((byte & bit) != 0);
        same &= (byte & bit) != 0 ? set : ~set;
      }
    }
    return same;
  }

  HEDDLE_DEVICE unsigned long long by_rank(__heddle::Lanes chosen) const {
    if (kind_ == Kind::tile) return chosen >> (__heddle_lane_id() - rank_);
    unsigned long long ranks = 0;
    for (; chosen != 0; chosen &= chosen - 1) ranks |= 1ULL << __heddle::lane_count(lanes_ & ((chosen & -chosen) - 1));
    return ranks;
  }
};

/// Any set of a warp's lanes.
class coalesced_group : public tiled_group {
  friend __device__ coalesced_group coalesced_threads();
  friend __device__ coalesced_group binary_partition(const tiled_group& parent, bool side);
  template <class Label>
  friend __device__ coalesced_group labeled_partition(const tiled_group& parent, Label label);
  friend __device__ coalesced_group tiled_partition(const coalesced_group& parent, unsigned size);

  HEDDLE_DEVICE coalesced_group(__heddle::Lanes lanes, unsigned part, unsigned parts) : tiled_group(lanes) {
    part_ = part;
    parts_ = parts;
  }
  HEDDLE_DEVICE coalesced_group(const coalesced_group& parent, unsigned size) : tiled_group(parent, size) {}
};

template <unsigned kSize, class Parent = void>
class thread_block_tile;

template <unsigned kSize>
class thread_block_tile<kSize, void> : public tiled_group {
  static_assert(kSize != 0 && kSize <= 64 && (kSize & (kSize - 1)) == 0, "a tile's size is a power of two, up to 64");

 public:
  HEDDLE_DEVICE thread_block_tile(const thread_group& parent, int /*not_a_copy*/) : tiled_group(parent, kSize) {
    size_ = kSize;  // Even for a partial tile at the end of the block.
  }

  static constexpr HEDDLE_HOST_DEVICE unsigned size() { return kSize; }
  static constexpr HEDDLE_HOST_DEVICE unsigned num_threads() { return kSize; }

  // These use the plain warp shuffles, which the kernel compiler optimises best.
  template <class T>
  HEDDLE_DEVICE T shfl(T value, unsigned rank) const {
    return __heddle::shuffle_index(lanes_, value, rank, kSize);
  }
  template <class T>
  HEDDLE_DEVICE T shfl_down(T value, unsigned delta) const {
    return __heddle::shuffle_down(lanes_, value, delta, kSize);
  }
  template <class T>
  HEDDLE_DEVICE T shfl_up(T value, unsigned delta) const {
    return __heddle::shuffle_up(lanes_, value, delta, kSize);
  }
  template <class T>
  HEDDLE_DEVICE T shfl_xor(T value, unsigned flip) const {
    return __heddle::shuffle_xor(lanes_, value, flip, kSize);
  }
};

template <unsigned kSize, class Parent>
class thread_block_tile : public thread_block_tile<kSize> {
 public:
  HEDDLE_DEVICE explicit thread_block_tile(const Parent& parent) : thread_block_tile<kSize>(parent, 0) {}
};

template <unsigned kSize, class Parent>
HEDDLE_DEVICE thread_block_tile<kSize, Parent> tiled_partition(const Parent& parent) {
  static_assert(!__is_same(Parent, coalesced_group), "a coalesced group's parts are sized at run time");
  return thread_block_tile<kSize, Parent>(parent);
}

HEDDLE_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) { return {parent, size}; }
HEDDLE_DEVICE tiled_group tiled_partition(const tiled_group& parent, unsigned size) { return {parent, size}; }
HEDDLE_DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) { return {parent, size}; }

HEDDLE_DEVICE coalesced_group coalesced_threads() { return {__heddle::participants(__heddle::kActiveLanes), 0, 1}; }

HEDDLE_DEVICE thread_group this_thread() { return tiled_partition(coalesced_threads(), 1); }

HEDDLE_DEVICE coalesced_group binary_partition(const tiled_group& parent, bool side) {
  const __heddle::Lanes chosen = parent.voters(side);
  const __heddle::Lanes others = parent.voters(!side);
  return {side ? chosen : others, side, 2};
}

template <class Label>
HEDDLE_DEVICE coalesced_group labeled_partition(const tiled_group& parent, Label label) {
  const __heddle::Lanes lanes = parent.peers(label);
  const __heddle::Lanes first = lanes & -lanes;
  const __heddle::Lanes firsts = parent.voters(first == 1ULL << __heddle_lane_id());
  return {lanes, __heddle::lane_count(firsts & (first - 1)), __heddle::lane_count(firsts)};
}

}  // namespace cooperative_groups
