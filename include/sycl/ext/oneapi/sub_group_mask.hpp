// sub_group_mask, which has a bit for each work-item of a sub-group, and group_ballot.
#pragma once

#include <sycl/sub_group.hpp>

#define SYCL_EXT_ONEAPI_SUB_GROUP_MASK 1

namespace sycl::ext::oneapi {

class sub_group_mask {
  using Bits = unsigned long long;

 public:
  static constexpr size_t max_bits = 64;

  class reference {
   public:
    reference(const reference&) = default;
    operator bool() const { return mask_.test(index_); }
    reference& operator=(bool value) {
      mask_.set(index_, value);
      return *this;
    }
    reference& operator=(const reference& other) { return *this = static_cast<bool>(other); }

   private:
    friend sub_group_mask;
    reference(sub_group_mask& mask, id<1> index) : mask_(mask), index_(index) {}
    sub_group_mask& mask_;
    id<1> index_;
  };

  sub_group_mask() : sub_group_mask(0) {}
  sub_group_mask(Bits bits) : size_(__heddle_sub_group_size()), bits_(bits & every_bit()) {}

  bool test(id<1> index) const { return (bits_ & shifted(1, index[0])) != 0; }
  bool operator[](id<1> index) const { return test(index); }
  reference operator[](id<1> index) { return {*this, index}; }
  bool all() const { return bits_ == every_bit(); }
  bool any() const { return bits_ != 0; }
  bool none() const { return bits_ == 0; }
  std::uint32_t count() const { return __builtin_popcountll(bits_); }
  std::uint32_t size() const { return size_; }
  id<1> find_low() const { return none() ? size_ : __builtin_ctzll(bits_); }
  id<1> find_high() const { return none() ? size_ : 63 - __builtin_clzll(bits_); }

  template <class T, sycl::detail::Requires<std::is_integral_v<T>> = 0>
  void insert_bits(T bits, id<1> pos = 0) {
    const Bits field = shifted(static_cast<std::make_unsigned_t<T>>(-1), pos[0]);
    bits_ = (bits_ & ~field) | (shifted(bits, pos[0]) & field);
  }

  template <class T, sycl::detail::Requires<std::is_integral_v<T>> = 0>
  void extract_bits(T& bits, id<1> pos = 0) const {
    bits = static_cast<T>((*this >> pos[0]).bits_);
  }

  void set() { bits_ = every_bit(); }
  void set(id<1> index, bool value = true) { bits_ = (bits_ & ~shifted(1, index[0])) | shifted(value, index[0]); }
  void reset() { bits_ = 0; }
  void reset(id<1> index) { set(index, false); }
  void reset_low() { reset(find_low()); }
  void reset_high() { reset(find_high()); }
  void flip() { bits_ ^= every_bit(); }
  void flip(id<1> index) { bits_ ^= shifted(1, index[0]); }

  bool operator==(const sub_group_mask& other) const { return bits_ == other.bits_; }
  bool operator!=(const sub_group_mask& other) const { return bits_ != other.bits_; }
  sub_group_mask operator~() const { return with(bits_ ^ every_bit()); }
  sub_group_mask operator<<(size_t count) const { return with(shifted(bits_, count)); }
  sub_group_mask operator>>(size_t count) const { return with(count < max_bits ? bits_ >> count : 0); }
  sub_group_mask operator&(const sub_group_mask& other) const { return with(bits_ & other.bits_); }
  sub_group_mask operator|(const sub_group_mask& other) const { return with(bits_ | other.bits_); }
  sub_group_mask operator^(const sub_group_mask& other) const { return with(bits_ ^ other.bits_); }
  sub_group_mask& operator<<=(size_t count) { return *this = *this << count; }
  sub_group_mask& operator>>=(size_t count) { return *this = *this >> count; }
  sub_group_mask& operator&=(const sub_group_mask& other) { return *this = *this & other; }
  sub_group_mask& operator|=(const sub_group_mask& other) { return *this = *this | other; }
  sub_group_mask& operator^=(const sub_group_mask& other) { return *this = *this ^ other; }

 private:
  Bits every_bit() const { return ~Bits{0} >> (max_bits - size_); }
  Bits shifted(Bits bits, size_t count) const { return count < max_bits ? bits << count & every_bit() : 0; }
  sub_group_mask with(Bits bits) const {
    sub_group_mask result = *this;
    result.bits_ = bits;
    return result;
  }

  std::uint32_t size_;
  Bits bits_;
};

inline sub_group_mask group_ballot(sub_group g, bool predicate = true) { return g.__ballot(predicate); }

}  // namespace sycl::ext::oneapi
