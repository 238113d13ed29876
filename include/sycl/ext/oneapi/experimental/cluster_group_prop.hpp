// The cluster_size property. Heddle has no clusters, so a launch that asks for more than one work-group in each throws.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/range.hpp>

namespace sycl::ext::oneapi::experimental::cuda {

template <int Dimensions>
class cluster_size : public RunTimeProperty<cluster_size<Dimensions>> {
 public:
  cluster_size(range<Dimensions> size) : size_(size) {}
  range<Dimensions> get_cluster_size() const { return size_; }

 private:
  range<Dimensions> size_;
};

template <int Dimensions>
using cluster_size_key = cluster_size<Dimensions>;

}  // namespace sycl::ext::oneapi::experimental::cuda
