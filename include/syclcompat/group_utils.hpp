// Loads, stores, exchanges, shuffles and sorts of several elements for each work-item of a work-group.
//
// In the blocked arrangement, a work-item's elements are consecutive. In the striped arrangement, they are the size of
// the work-group apart.
#pragma once

#include <cstdint>
#include <sycl/sycl.hpp>
#include <syclcompat/defs.hpp>
#include <syclcompat/math.hpp>

namespace syclcompat::group {

enum load_algorithm { BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED };
enum class group_load_algorithm { blocked, striped };
enum class group_store_algorithm { blocked, striped };

namespace detail {

// Each returns a function that maps the index of a work-item's element to its position in the group's data.
template <std::size_t count, class Item>
auto blocked(const Item& item) {
  return [first = item.get_local_linear_id() * count](std::size_t index) { return first + index; };
}

template <std::size_t count, class Item>
auto striped(const Item& item) {
  return [first = item.get_local_linear_id(), step = item.get_local_range().size()](std::size_t index) {
    return first + index * step;
  };
}

// Converts a key to an unsigned integer with the same sort order.
template <class T>
auto ordered_bits(T key) {
  using Bits = sycl::detail::UnsignedOfSize<sizeof(T)>;
  constexpr Bits kSign = Bits{1} << (8 * sizeof(T) - 1);
  const Bits bits = sycl::bit_cast<Bits>(key);
  return static_cast<Bits>(std::is_unsigned_v<T>                     ? bits
                           : is_floating_point_v<T> && bits >= kSign ? ~bits
                                                                     : bits ^ kSign);
}

}  // namespace detail

// Only positions below `valid_items` are read or written.
#define HEDDLE_DIRECT(arrangement)                                                                  \
  template <class T, std::size_t ElementsPerWorkItem, class Iterator, class Item>                   \
  void load_direct_##arrangement(const Item& item, Iterator input, T(&data)[ElementsPerWorkItem],   \
                                 std::ptrdiff_t valid_items = PTRDIFF_MAX) {                        \
    const auto place = detail::arrangement<ElementsPerWorkItem>(item);                              \
    for (std::size_t index = 0; index < ElementsPerWorkItem; ++index) {                             \
      if (std::ptrdiff_t(place(index)) < valid_items) data[index] = input[place(index)];            \
    }                                                                                               \
  }                                                                                                 \
  template <class T, std::size_t ElementsPerWorkItem, class Iterator, class Item>                   \
  void store_direct_##arrangement(const Item& item, Iterator output, T(&data)[ElementsPerWorkItem], \
                                  std::ptrdiff_t valid_items = PTRDIFF_MAX) {                       \
    const auto place = detail::arrangement<ElementsPerWorkItem>(item);                              \
    for (std::size_t index = 0; index < ElementsPerWorkItem; ++index) {                             \
      if (std::ptrdiff_t(place(index)) < valid_items) output[place(index)] = data[index];           \
    }                                                                                               \
  }
HEDDLE_DIRECT(blocked)
HEDDLE_DIRECT(striped)
#undef HEDDLE_DIRECT

#define HEDDLE_TRANSFER(verb)                                                       \
  template <class T, std::size_t ElementsPerWorkItem,                               \
            group_##verb##_algorithm Algorithm = group_##verb##_algorithm::blocked> \
  class group_##verb {                                                              \
   public:                                                                          \
    static std::size_t get_local_memory_size(std::size_t) { return 0; }             \
    group_##verb(std::uint8_t*) {}                                                  \
    template <class Item, class Iterator>                                           \
    void verb(const Item& item, Iterator memory, T (&data)[ElementsPerWorkItem],    \
              std::ptrdiff_t valid_items = PTRDIFF_MAX) {                           \
      if (Algorithm == group_##verb##_algorithm::blocked)                           \
        return verb##_direct_blocked(item, memory, data, valid_items);              \
      verb##_direct_striped(item, memory, data, valid_items);                       \
    }                                                                               \
  };
HEDDLE_TRANSFER(load)
HEDDLE_TRANSFER(store)
#undef HEDDLE_TRANSFER

/// The caller needs a barrier before the local memory is used again.
template <class T, std::size_t ElementsPerWorkItem>
class exchange {
  static constexpr std::size_t kCount = ElementsPerWorkItem;
  using Elements = T[kCount];

 public:
  static std::size_t get_local_memory_size(std::size_t group_threads) {
    return adjust_by_padding(group_threads * kCount) * sizeof(T);
  }

  /// Adds padding, so that work-items whose elements are a power of two apart do not all use one memory bank.
  static std::size_t adjust_by_padding(std::size_t place) {
    return kCount > 4 && (kCount & (kCount - 1)) == 0 ? place + place / 32 : place;
  }

  // Each functor gives the position in local memory of one of a work-item's elements.
#define HEDDLE_OFFSET(arrangement)                                        \
  struct arrangement##_offset {                                           \
    template <class Item>                                                 \
    std::size_t operator()(Item item, std::size_t index) const {          \
      return adjust_by_padding(detail::arrangement<kCount>(item)(index)); \
    }                                                                     \
  };
  HEDDLE_OFFSET(blocked)
  HEDDLE_OFFSET(striped)
#undef HEDDLE_OFFSET

  template <class Iterator = const int*>
  struct scatter_offset {
    scatter_offset(const int (&ranks)[kCount]) : begin(ranks) {}
    template <class Item>
    std::size_t operator()(Item, std::size_t index) const {
      return adjust_by_padding(begin[index]);
    }
    Iterator begin;
  };

  exchange(std::uint8_t* local_memory) : memory_(reinterpret_cast<T*>(local_memory)) {}

#define HEDDLE_EXCHANGES(from, to)                                            \
  template <class Item>                                                       \
  void from##_to_##to(Item item, Elements& input, Elements& output) {         \
    move(item, input, from##_offset(), output, to##_offset());                \
  }                                                                           \
  template <class Item>                                                       \
  void from##_to_##to(Item item, Elements& elements) {                        \
    from##_to_##to(item, elements, elements);                                 \
  }                                                                           \
  template <class Item>                                                       \
  void scatter_to_##to(Item item, Elements& elements, int (&ranks)[kCount]) { \
    move(item, elements, scatter_offset<>(ranks), elements, to##_offset());   \
  }
  HEDDLE_EXCHANGES(blocked, striped)
  HEDDLE_EXCHANGES(striped, blocked)
#undef HEDDLE_EXCHANGES

 private:
  template <class Item, class From, class To>
  void move(Item item, const Elements& input, From from, Elements& output, To to) {
    for (std::size_t index = 0; index < kCount; ++index) memory_[from(item, index)] = input[index];
    sycl::group_barrier(item.get_group());
    for (std::size_t index = 0; index < kCount; ++index) output[index] = memory_[to(item, index)];
  }

  T* memory_;
};

/// A stable sort of up to 65,535 keys, which must be in the blocked arrangement.
template <class T, int ElementsPerWorkItem, int RADIX_BITS = 4>
class group_radix_sort {
  static constexpr int kDigits = 1 << RADIX_BITS;
  using Keys = T[ElementsPerWorkItem];
  using Ranks = int[ElementsPerWorkItem];
  using Exchange = exchange<T, ElementsPerWorkItem>;

 public:
  static std::size_t get_local_memory_size(std::size_t group_threads) {
    return sycl::max(group_threads * kDigits * sizeof(std::uint16_t), Exchange::get_local_memory_size(group_threads));
  }

  group_radix_sort(std::uint8_t* local_memory) : memory_(local_memory) {}

#define HEDDLE_SORT(name, descending, striped)                                              \
  template <class Item>                                                                     \
  void name(const Item& item, Keys& keys, int begin_bit = 0, int end_bit = 8 * sizeof(T)) { \
    run(item, keys, begin_bit, end_bit, descending, striped);                               \
  }
  HEDDLE_SORT(sort, false, false)
  HEDDLE_SORT(sort_descending, true, false)
  HEDDLE_SORT(sort_blocked_to_striped, false, true)
  HEDDLE_SORT(sort_descending_blocked_to_striped, true, true)
#undef HEDDLE_SORT

 private:
  template <class Item>
  void run(const Item& item, Keys& keys, int begin_bit, int end_bit, bool descending, bool striped) {
    for (int bit = begin_bit; bit < end_bit; bit += RADIX_BITS) {
      Ranks digits, ranks;
      for (int index = 0; index < ElementsPerWorkItem; ++index) {
        const int digit = bfe_safe(detail::ordered_bits(keys[index]), bit, sycl::min(RADIX_BITS, end_bit - bit));
        digits[index] = descending ? kDigits - 1 - digit : digit;
      }
      rank(item.get_group(), digits, ranks);
      Exchange(memory_).scatter_to_blocked(item, keys, ranks);
      sycl::group_barrier(item.get_group());
    }
    if (!striped) return;
    Exchange(memory_).blocked_to_striped(item, keys);
    sycl::group_barrier(item.get_group());
  }

  // Computes each key's sorted position for one digit. It counts the keys for each digit value and work-item, and a
  // prefix sum of the counts in that order gives the positions.
  template <class Group>
  void rank(Group g, const Ranks& digits, Ranks& ranks) {
    auto* counts = reinterpret_cast<std::uint16_t*>(memory_);
    const auto count_of = [&](int digit) -> auto& {
      return counts[digit * g.get_local_linear_range() + g.get_local_linear_id()];
    };
    for (int digit = 0; digit < kDigits; ++digit) count_of(digit) = 0;
    for (int index = 0; index < ElementsPerWorkItem; ++index) ranks[index] = count_of(digits[index])++;
    sycl::group_barrier(g);

    std::uint16_t* share = counts + g.get_local_linear_id() * kDigits;
    int total = 0;
    for (int index = 0; index < kDigits; ++index) total += share[index];
    int before = sycl::exclusive_scan_over_group(g, total, sycl::plus<int>());
    for (int index = 0; index < kDigits; ++index) before += std::exchange(share[index], before);
    sycl::group_barrier(g);

    for (int index = 0; index < ElementsPerWorkItem; ++index) ranks[index] += count_of(digits[index]);
    sycl::group_barrier(g);
  }

  std::uint8_t* memory_;
};

/// An element whose source is outside the group keeps its value. The caller needs a barrier between two shuffles.
template <class T, int group_dim_0, int group_dim_1 = 1, int group_dim_2 = 1>
class group_shuffle {
  static constexpr int kMembers = group_dim_0 * group_dim_1 * group_dim_2;

 public:
  static constexpr std::size_t get_local_memory_size(std::size_t work_group_size) {
    return work_group_size * sizeof(T);
  }

  group_shuffle(std::uint8_t* local_memory) : memory_(reinterpret_cast<T*>(local_memory)) {}

  template <class Item>
  void select(const Item& item, T input, T& output, int distance = 1) {
    const int source = publish(item, input) + distance;
    if (source >= 0 && source < kMembers) output = memory_[source];
  }

  /// Like select, but the source index wraps around the group.
  template <class Item>
  void select2(const Item& item, T input, T& output, unsigned distance = 1) {
    output = memory_[(publish(item, input) + distance) % kMembers];
  }

  template <int count, class Item>
  void shuffle_right(const Item& item, T (&input)[count], T (&output)[count]) {
    const T last = input[count - 1];
    for (int index = count - 1; index > 0; --index) output[index] = input[index - 1];
    select(item, last, output[0], -1);
  }

  template <int count, class Item>
  void shuffle_left(const Item& item, T (&input)[count], T (&output)[count]) {
    const T first = input[0];
    for (int index = 1; index < count; ++index) output[index - 1] = input[index];
    select(item, first, output[count - 1], 1);
  }

  template <int count, class Item>
  void shuffle_right(const Item& item, T (&input)[count], T (&output)[count], T& group_suffix) {
    shuffle_right(item, input, output);
    group_suffix = memory_[kMembers - 1];
  }

  template <int count, class Item>
  void shuffle_left(const Item& item, T (&input)[count], T (&output)[count], T& group_prefix) {
    shuffle_left(item, input, output);
    group_prefix = memory_[0];
  }

 private:
  template <class Item>
  int publish(const Item& item, T value) {
    memory_[item.get_local_linear_id()] = value;
    sycl::group_barrier(item.get_group());
    return item.get_local_linear_id();
  }

  T* memory_;
};

}  // namespace syclcompat::group
