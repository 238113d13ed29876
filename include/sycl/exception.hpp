// sycl::exception, its error codes, and the types for asynchronous errors.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <sycl/detail/defines.hpp>
#include <system_error>
#include <vector>

namespace sycl {

class context;

enum class errc {
  success,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch
};

const std::error_category& sycl_category() noexcept;
inline std::error_code make_error_code(errc code) noexcept { return {static_cast<int>(code), sycl_category()}; }

class exception : public virtual std::exception {
 public:
  exception(std::error_code ec, const std::string& what_arg = {});
  exception(int ev, const std::error_category& ecat, const std::string& what_arg = {});
  exception(context ctx, std::error_code ec, const std::string& what_arg = {});
  exception(context ctx, int ev, const std::error_category& ecat, const std::string& what_arg = {});
  ~exception() override;

  const std::error_code& code() const noexcept { return code_; }
  const std::error_category& category() const noexcept { return code_.category(); }
  const char* what() const noexcept override { return message_->c_str(); }
  bool has_context() const noexcept { return context_ != nullptr; }
  context get_context() const;

 private:
  std::error_code code_;
  std::shared_ptr<const std::string> message_;
  std::shared_ptr<const context> context_;
};

class exception_list {
 public:
  using value_type = std::exception_ptr;
  using reference = value_type&;
  using const_reference = const value_type&;
  using size_type = std::size_t;
  using iterator = std::vector<value_type>::const_iterator;
  using const_iterator = iterator;

  exception_list() = default;

  size_type size() const { return errors_.size(); }
  iterator begin() const { return errors_.begin(); }
  iterator end() const { return errors_.end(); }

 private:
  friend detail::Access;
  explicit exception_list(std::vector<value_type> errors) : errors_(std::move(errors)) {}

  std::vector<value_type> errors_;
};

using async_handler = std::function<void(exception_list)>;

namespace detail {
[[noreturn]] void throw_error(errc code, const char* message);
}

}  // namespace sycl

template <>
struct std::is_error_code_enum<sycl::errc> : std::true_type {};
