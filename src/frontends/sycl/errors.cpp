#include "frontends/sycl/errors.h"

#include <cstdio>
#include <sycl/context.hpp>
#include <sycl/detail/legacy_exceptions.hpp>

namespace heddle::sycl_runtime {
namespace {

template <errc... Codes>
void throw_if_among(errc code, const std::string& message) {
  ((code == Codes ? throw sycl::detail::ErrorOf<Codes>(message) : void()), ...);
}

}  // namespace

void refuse(errc code, const std::string& message) {
  using enum errc;
  throw_if_among<kernel, accessor, nd_range, event, kernel_argument, build, invalid, memory_allocation, platform,
                 profiling, feature_not_supported>(code, message);
  throw sycl::detail::RuntimeError(message, code);
}

void translate(const Error& error) {
  switch (error.status()) {
    case Status::invalid_value:
    case Status::invalid_pitch:
    case Status::invalid_device:
    case Status::peer_already_enabled:
    case Status::peer_not_enabled:
      refuse(errc::invalid, error.what());
    case Status::invalid_launch_shape:
    case Status::out_of_resources:
      refuse(errc::nd_range, error.what());
    case Status::out_of_memory:
      refuse(errc::memory_allocation, error.what());
    case Status::compile_failed:
    case Status::invalid_binary:
      refuse(errc::build, error.what());
    case Status::not_supported:
      refuse(errc::feature_not_supported, error.what());
    default:
      refuse(errc::runtime, error.what());
  }
}

std::exception_ptr translated(const std::exception_ptr& error) {
  try {
    try {
      std::rethrow_exception(error);
    } catch (const Error& known) {
      translate(known);
    }
  } catch (...) {
    return std::current_exception();
  }
}

void print_error(const char* circumstance, const std::exception_ptr& error) noexcept {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& known) {
    std::fprintf(stderr, "heddle: %s: %s\n", circumstance, known.what());
  } catch (...) {
    std::fprintf(stderr, "heddle: %s\n", circumstance);
  }
}

void AsyncErrors::add(const std::exception_ptr& error) {
  const std::lock_guard lock(mutex_);
  if (is_closed_) return print_error("a command failed after its SYCL queue was destroyed", error);
  errors_.push_back(error);
}

void AsyncErrors::deliver() {
  std::unique_lock lock(mutex_);
  std::vector<std::exception_ptr> errors = std::exchange(errors_, {});
  lock.unlock();
  if (errors.empty()) return;
  if (handler_ != nullptr) return handler_(Access::make<sycl::exception_list>(std::move(errors)));
  for (const std::exception_ptr& error : errors) print_error("an asynchronous SYCL error has no handler", error);
  std::terminate();
}

void AsyncErrors::deliver_after(const std::function<void()>& wait) {
  try {
    wait();
  } catch (const sycl::exception&) {
    if (handler_ == nullptr || is_closed_) throw;
    add(std::current_exception());
  }
  deliver();
}

void AsyncErrors::close() {
  {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
  }
  deliver();
}

namespace {

class Category final : public std::error_category {
 public:
  const char* name() const noexcept override { return "sycl"; }

  std::string message(int code) const override {
    static constexpr const char* kNames[] = {"success",
                                             "runtime",
                                             "kernel",
                                             "accessor",
                                             "nd_range",
                                             "event",
                                             "kernel_argument",
                                             "build",
                                             "invalid",
                                             "memory_allocation",
                                             "platform",
                                             "profiling",
                                             "feature_not_supported",
                                             "kernel_not_supported",
                                             "backend_mismatch"};
    return code >= 0 && code < std::ssize(kNames) ? std::string("sycl::errc::") + kNames[code]
                                                  : "an unknown SYCL error";
  }
};

}  // namespace
}  // namespace heddle::sycl_runtime

namespace sycl {
using namespace heddle::sycl_runtime;

const std::error_category& sycl_category() noexcept {
  static const Category& category = *new Category;  // NOLINT(bugprone-unhandled-exception-at-new): it outlives exit.
  return category;
}

void detail::throw_error(errc code, const char* message) { refuse(code, message); }

exception::exception(std::error_code ec, const std::string& what_arg)
    : code_(ec), message_(std::make_shared<std::string>(what_arg.empty() ? ec.message() : what_arg)) {}

exception::exception(int ev, const std::error_category& ecat, const std::string& what_arg)
    : exception({ev, ecat}, what_arg) {}

exception::exception(context ctx, std::error_code ec, const std::string& what_arg) : exception(ec, what_arg) {
  context_ = std::make_shared<context>(std::move(ctx));
}

exception::exception(context ctx, int ev, const std::error_category& ecat, const std::string& what_arg)
    : exception(std::move(ctx), {ev, ecat}, what_arg) {}

exception::~exception() = default;

context exception::get_context() const {
  need(has_context(), errc::invalid, "the exception has no context");
  return *context_;
}

}  // namespace sycl
