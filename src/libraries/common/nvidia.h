// NVIDIA's libraries, which do the work on a GPU. They are loaded at run time, and declared by the engine that uses
// them, so that Heddle builds without NVIDIA's headers.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <type_traits>
#include <vector>

#include "support/error.h"

namespace heddle {
class Device;
struct DeviceInfo;
}  // namespace heddle

namespace heddle::libraries::nvidia {

/// One of NVIDIA's libraries. Make it a constant with static lifetime.
struct Description {
  const char* name;  // As in the file's name and the functions' names: "cublas".
  const char* user;  // For messages: "hipBLAS".
  /// The number that ends the file's name in CUDA 12 and in CUDA 13. Later toolkits are assumed to continue the series.
  uint32_t major_in_cuda12;
  uint32_t major_in_cuda13;
  /// The first minor version in CUDA 12 that has machine code for sm_100 and later. Those GPUs use an older one only if
  /// there is no other.
  int first_minor_for_sm100 = 0;

  /// The library's statuses that have a meaning of their own. Any other failure is thrown as Status::system.
  int out_of_memory = -1;
  int invalid_value = -1;
  int not_supported = -1;
  int wrong_architecture = -1;

  /// For class Handle, if the library has handles: the functions that create one and, if it can, set its stream.
  const char* create = nullptr;
  const char* set_stream = nullptr;
};

class Library;

/// A function's name, and the address that it had in the library where it was last looked up.
class Symbol {
 public:
  /// `name` must have static lifetime.
  constexpr Symbol(const char* name) : name_(name) {}
  const char* name() const { return name_; }

 private:
  friend class Library;
  struct Found {
    const Library* library;
    void* address;
  };

  const char* name_;
  mutable std::atomic<const Found*> found_ = nullptr;
};

/// A function that returns a status, with these parameters. Handle::call adds the handle before them.
template <class... Parameters>
struct Function : Symbol {
  using Symbol::Symbol;
};

/// A loaded library, which is never unloaded. GPUs of different generations in one machine may need different versions.
class Library {
 public:
  /// The newest version that suits the GPU and its driver. Throws not_found.
  static Library& suited_to(const Description& description, const Device& gpu);

  Library(const Description& description, void* loaded) : description_(description), loaded_(loaded) {}

  /// The function's address, or null if this version lacks it.
  void* find(const Symbol& symbol);

  /// Returns the function's status. Throws not_supported if this version lacks the function.
  template <class... Parameters>
  [[clang::no_sanitize("function")]] int attempt(const Function<Parameters...>& function,
                                                 std::type_identity_t<Parameters>... arguments) {
    return reinterpret_cast<int (*)(Parameters...)>(address_of(function))(arguments...);
  }

  /// Throws if the function fails.
  template <class... Parameters>
  void call(const Function<Parameters...>& function, std::type_identity_t<Parameters>... arguments) {
    check(function, attempt(function, arguments...));
  }

  void check(const Symbol& function, int status) const;
  void* address_of(const Symbol& symbol);

 private:
  const Description description_;
  void* const loaded_;
  std::mutex mutex_;
  std::map<std::string, Symbol::Found, std::less<>> known_;  // dlsym takes as long as launching a small routine.
};

/// Opens the newest version that suits the GPU and its driver, and returns dlopen's handle. Each of `places` is a
/// folder to try, in which "{}" stands for CUDA's major version. An empty one means the loader's own search path.
/// Throws not_found.
void* open(const Description& description, const DeviceInfo& gpu, const std::vector<std::string>& places);

/// Calls `body` at once, with the GPU's CUDA context current, as NVIDIA's libraries need for making a plan or asking
/// for a buffer's size. A routine's GPU body has the context already.
void with_context(Device& gpu, const std::function<void()>& body);

/// A handle of a library. Creating one is slow and destroying one waits for the GPU, so released ones are kept for
/// reuse. Set every mode that a routine depends on, since an earlier owner may have changed it.
class Handle {
 public:
  /// Throws not_found if the library is missing.
  Handle(const Description& description, Device& gpu);
  Handle(const Handle&) = delete;
  ~Handle();

  bool serves(const Description& description, const Device& gpu) const;
  Library& library() const { return library_; }
  void* get() const { return handle_; }

  /// Reserves the handle for the caller, and sets its stream.
  [[nodiscard]] std::unique_lock<std::mutex> bind(void* stream);

  /// As Library's, for a function whose first parameter is the handle.
  template <class... Parameters>
  [[clang::no_sanitize("function")]] int attempt(const Function<Parameters...>& function,
                                                 std::type_identity_t<Parameters>... arguments) {
    return reinterpret_cast<int (*)(void*, Parameters...)>(library_.address_of(function))(handle_, arguments...);
  }

  template <class... Parameters>
  void call(const Function<Parameters...>& function, std::type_identity_t<Parameters>... arguments) {
    library_.check(function, attempt(function, arguments...));
  }

 private:
  const Description& description_;
  Device& gpu_;
  Library& library_;
  const Function<void*> set_stream_;
  void* handle_ = nullptr;
  std::mutex mutex_;
};

}  // namespace heddle::libraries::nvidia
