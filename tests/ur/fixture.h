// The fixture and the helpers that the Unified Runtime tests share.
#pragma once

#include <gtest/gtest.h>
#include <ur_api.h>

#include <functional>
#include <string>
#include <vector>

#define EXPECT_REFUSAL(result, call) EXPECT_EQ(call, UR_RESULT_ERROR_##result)
#define NO_EVENTS 0, nullptr, nullptr

/// Throws, with the cause, unless the call succeeded.
void ok(ur_result_t result);

ur_adapter_handle_t adapter();
ur_platform_handle_t platform();
const std::vector<ur_device_handle_t>& all_devices();

std::string read_container(const std::string& name);

/// `first`, `first` + 1 and so on.
template <class T = int>
std::vector<T> counting(size_t count, int first = 0) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(first++);
  return values;
}

/// Returns the answer of a GetInfo call. `subject` is the call's arguments up to and including the query.
template <class T>
T ask(auto function, auto... subject) {
  T value{};
  ok(function(subject..., sizeof value, &value, nullptr));  // NOLINT(bugprone-sizeof-expression): handles too.
  return value;
}

/// Returns an answer that is text, without its final zero.
std::string ask_text(auto function, auto... subject) {
  size_t size = 0;
  ok(function(subject..., 0, nullptr, &size));
  std::string text(size, '#');
  ok(function(subject..., size, text.data(), nullptr));
  EXPECT_TRUE(text.ends_with('\0'));
  return text.substr(0, size - 1);
}

/// Returns what a call writes through its last parameter. `arguments` are the other parameters.
template <class T>
T made(auto function, auto... arguments) {
  T value{};
  ok(function(arguments..., &value));
  return value;
}

/// One context over all devices, with a queue on each. What its helpers make is released after the test.
class Ur : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  template <class Handle>
  Handle own(Handle handle, ur_result_t (*release)(Handle)) {
    releases_.emplace_back([=] { return release(handle); });
    return handle;
  }

  ur_queue_handle_t make_queue(ur_device_handle_t on, ur_queue_flags_t flags = 0);
  ur_mem_handle_t make_buffer(std::vector<int> values);
  ur_mem_handle_t make_image(ur_mem_type_t type, ur_rect_region_t size, ur_image_format_t format,
                             void* texels = nullptr);
  ur_program_handle_t load(const std::string& container);
  ur_program_handle_t built_program();
  ur_kernel_handle_t make_kernel(const char* name, ur_program_handle_t program = nullptr);

  /// Shared USM, which the context frees.
  template <class T>
  T* make_shared(size_t count) {
    void* address = nullptr;
    ok(urUSMSharedAlloc(context, device, nullptr, nullptr, count * sizeof(T), &address));
    return new (address) T[count]();
  }

  static std::vector<int> read(ur_queue_handle_t on, ur_mem_handle_t buffer);
  static ur_result_t launch(ur_queue_handle_t on, ur_kernel_handle_t kernel, size_t items);

  ur_context_handle_t context = nullptr;
  std::vector<ur_queue_handle_t> queues;
  ur_device_handle_t device = nullptr;  // The first,
  ur_queue_handle_t queue = nullptr;    // and its queue.

 private:
  std::vector<std::function<ur_result_t()>> releases_;
};
