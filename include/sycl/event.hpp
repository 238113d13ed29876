// sycl::event.
#pragma once

#include <sycl/backend.hpp>
#include <sycl/detail/shared_object.hpp>
#include <sycl/info.hpp>

namespace heddle::sycl_runtime {
class EventState;
}

namespace sycl {

class event : public detail::SharedObject<event, heddle::sycl_runtime::EventState>, public detail::HasBackend {
 public:
  /// An event that is already complete.
  event();

  std::vector<event> get_wait_list() const;
  void wait() const;
  void wait_and_throw() const;
  static void wait(const std::vector<event>& eventList);
  static void wait_and_throw(const std::vector<event>& eventList);

  template <class Param>
  typename Param::return_type get_info() const;
  template <class Param>
  typename Param::return_type get_profiling_info() const;

 private:
  friend detail::Access;
  explicit event(std::shared_ptr<heddle::sycl_runtime::EventState> state) : SharedObject(std::move(state)) {}
};

}  // namespace sycl

template <>
struct std::hash<sycl::event> : sycl::detail::HashByIdentity {};
