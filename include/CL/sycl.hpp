// SYCL with the names of version 1.2.1. The names that SYCL 2020 removed are declared only here, because they would
// clash with a newer program's own names after `using namespace sycl`.
#pragma once

#include <sycl/detail/legacy_exceptions.hpp>
#include <sycl/detail/legacy_program.hpp>
#include <sycl/sycl.hpp>

namespace sycl {

template <class T, class Allocator = std::allocator<T>>
using vector_class = std::vector<T, Allocator>;
using string_class = std::string;
template <class Signature>
using function_class = std::function<Signature>;
using mutex_class = std::mutex;
template <class T>
using shared_ptr_class = std::shared_ptr<T>;
template <class T>
using unique_ptr_class = std::unique_ptr<T>;
template <class T>
using weak_ptr_class = std::weak_ptr<T>;
template <class T>
using hash_class = std::hash<T>;
using exception_ptr_class = std::exception_ptr;

using device_error = detail::DeviceError;
using kernel_error = detail::ErrorOf<errc::kernel>;
using accessor_error = detail::ErrorOf<errc::accessor>;
using nd_range_error = detail::ErrorOf<errc::nd_range>;
using event_error = detail::ErrorOf<errc::event>;
using invalid_parameter_error = detail::ErrorOf<errc::kernel_argument>;
using compile_program_error = detail::ErrorOf<errc::build>;
using link_program_error = detail::ErrorOf<errc::build>;
using invalid_object_error = detail::ErrorOf<errc::invalid>;
using memory_allocation_error = detail::ErrorOf<errc::memory_allocation>;
using platform_error = detail::ErrorOf<errc::platform>;
using profiling_error = detail::ErrorOf<errc::profiling>;
using feature_not_supported = detail::ErrorOf<errc::feature_not_supported>;
using runtime_error = detail::RuntimeError;

}  // namespace sycl

namespace cl {
namespace sycl = ::sycl;
}
