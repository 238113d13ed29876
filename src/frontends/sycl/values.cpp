// The small value types that the headers leave to the library.
#include <algorithm>
#include <cstring>
#include <ostream>
#include <sycl/backend.hpp>
#include <sycl/property_list.hpp>
#include <sycl/specialization_id.hpp>

#include "frontends/sycl/errors.h"

namespace sycl {
using namespace heddle::sycl_runtime;

void property_list::add(detail::PropertyKey key, std::shared_ptr<const void> value) {
  entries_.push_back({key, std::move(value)});
}

bool property_list::contains(detail::PropertyKey key) const noexcept {
  return std::ranges::count(entries_, key, &Entry::key) != 0;
}

const void* property_list::find(detail::PropertyKey key) const {
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  need(found != entries_.end(), errc::invalid, "the object was not given that property");
  return found->value.get();
}

void detail::ConstantTable::store(uint64_t key, const void* value, size_t bytes) {
  const size_t at = find(key);
  const size_t words = (bytes + 7) / 8;
  need(at + 2 + words < kWords, errc::feature_not_supported,
       "the specialization constants that are set take more than 2 KiB");
  need(words_[at] == 0 || words_[at + 1] == words, errc::feature_not_supported,
       "two specialization constants have the same name");
  words_[at] = key;
  words_[at + 1] = words;
  std::memcpy(&words_[at + 2], value, bytes);
}

void detail::ConstantTable::merge(const ConstantTable& other) {
  for (const uint64_t* entry = other.words_; entry[0] != 0; entry += 2 + entry[1])
    store(entry[0], entry + 2, 8 * entry[1]);
}

std::ostream& operator<<(std::ostream& out, backend which) {
  constexpr const char* kNames[] = {"heddle", "opencl", "ext_oneapi_level_zero", "ext_oneapi_cuda", "ext_oneapi_hip"};
  return out << kNames[static_cast<int>(which)];
}

}  // namespace sycl
