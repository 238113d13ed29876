// The cluster_size property. Heddle has no clusters, so a launch that asks for more than one work-group in each throws.
#pragma once

#include <sycl/exception.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/range.hpp>

namespace sycl::ext::oneapi::experimental::cuda {

template <int Dimensions>
class cluster_size : public RunTimeProperty<cluster_size<Dimensions>> {
 public:
  cluster_size(range<Dimensions> size) : size_(size) {}
  range<Dimensions> get_cluster_size() const { return size_; }

  friend void check_supported(const cluster_size* cluster) {
    if (cluster->size_.size() != 1)
      sycl::detail::throw_error(errc::feature_not_supported, "Heddle's devices have no clusters of work-groups");
  }

 private:
  range<Dimensions> size_;
};

template <int Dimensions>
using cluster_size_key = cluster_size<Dimensions>;

}  // namespace sycl::ext::oneapi::experimental::cuda
