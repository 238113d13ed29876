#include "libraries/common/nvidia.h"

#include <dlfcn.h>

#include <string_view>
#include <utility>

#include "core/backend/device.h"
#include "core/device/device.h"

namespace heddle::libraries::nvidia {
namespace {

constexpr uint32_t kOldestToolkit = 12;  // The first whose cuBLAS has the _64 routines.

/// A library needs a driver for its own toolkit or a later one, and CUDA 13 dropped the GPUs before sm_75.
uint32_t newest_toolkit(const DeviceInfo& gpu) {
  const bool is_before_turing = std::pair(gpu.version_major, gpu.version_minor) < std::pair(7U, 5U);
  return is_before_turing ? kOldestToolkit : gpu.driver_version / 1000;
}

/// Whether this version has no machine code for the GPU, so that the driver must compile what it can from PTX.
bool predates_gpu(const Description& description, void* library, uint32_t toolkit, const DeviceInfo& gpu) {
  if (toolkit > 12 || gpu.version_major < 10 || description.first_minor_for_sm100 == 0) return false;
  constexpr int kMinorVersion = 1;
  int minor = 0;
  const auto property =
      reinterpret_cast<int (*)(int, int*)>(dlsym(library, format("{}GetProperty", description.name).c_str()));
  return property == nullptr || property(kMinorVersion, &minor) != 0 || minor < description.first_minor_for_sm100;
}

std::string path_in(std::string place, const Description& description, uint32_t toolkit) {
  if (const size_t at = place.find("{}"); at != std::string::npos) place.replace(at, 2, std::to_string(toolkit));
  const uint32_t step = description.major_in_cuda13 - description.major_in_cuda12;
  return format("{}lib{}.so.{}", place, description.name, description.major_in_cuda12 + (toolkit - 12) * step);
}

struct Spares {
  std::mutex mutex;
  std::multimap<const Library*, void*> handles;  // Each GPU has Library objects of its own.
};

Spares& spares() {
  static auto* const all = new Spares;
  return *all;
}

}  // namespace

void* open(const Description& description, const DeviceInfo& gpu, const std::vector<std::string>& places) {
  void* last_resort = nullptr;
  std::string wanted;
  for (uint32_t toolkit = newest_toolkit(gpu); toolkit >= kOldestToolkit; --toolkit) {
    const std::string file = path_in("", description, toolkit);
    if (!wanted.ends_with(file)) wanted += (wanted.empty() ? "" : " or ") + file;
    for (const std::string& place : places) {
      void* library = dlopen(path_in(place, description, toolkit).c_str(), RTLD_NOW | RTLD_LOCAL);
      if (library == nullptr) continue;
      if (!predates_gpu(description, library, toolkit, gpu)) return library;
      if (last_resort == nullptr) last_resort = library;
    }
  }
  if (last_resort != nullptr) return last_resort;
  fail(Status::not_found, "on {} ({}) with a driver for CUDA {}.{}, {} needs {}. Add its folder to LD_LIBRARY_PATH",
       gpu.name, gpu.architecture, gpu.driver_version / 1000, gpu.driver_version % 1000 / 10, description.user, wanted);
}

Library& Library::suited_to(const Description& description, const Device& gpu) {
  static std::mutex mutex;
  static auto& chosen = *new std::map<std::pair<std::string_view, const Device*>, Library>;
  const std::lock_guard lock(mutex);
  if (const auto found = chosen.find({description.name, &gpu}); found != chosen.end()) return found->second;
  void* loaded = open(description, gpu.info(), {"", "/usr/local/cuda/lib64/", "/usr/local/cuda-{}/lib64/"});
  return chosen.try_emplace({description.name, &gpu}, description, loaded).first->second;
}

void* Library::find(const Symbol& symbol) {
  const Symbol::Found* found = symbol.found_.load(std::memory_order_acquire);
  if (found != nullptr && found->library == this) return found->address;
  std::unique_lock lock(mutex_);
  auto entry = known_.find(std::string_view(symbol.name_));
  if (entry == known_.end()) {
    lock.unlock();  // dlsym takes the loader's lock, under which a library's constructor may call this.
    const Symbol::Found fresh{this, dlsym(loaded_, symbol.name_)};
    lock.lock();
    entry = known_.try_emplace(symbol.name_, fresh).first;
  }
  symbol.found_.store(&entry->second, std::memory_order_release);
  return entry->second.address;
}

void* Library::address_of(const Symbol& symbol) {
  void* address = find(symbol);
  if (address == nullptr)
    fail(Status::not_supported, "this version of lib{} lacks {}", description_.name, symbol.name_);
  return address;
}

void Library::check(const Symbol& function, int status) const {
  if (status == 0) return;
  const char* name = function.name_;
  if (status == description_.out_of_memory) fail(Status::out_of_memory, "{} ran out of memory", name);
  if (status == description_.invalid_value) fail(Status::invalid_value, "{} refuses its arguments", name);
  if (status == description_.not_supported || status == description_.wrong_architecture)
    fail(Status::not_supported, "{} does not support these arguments", name);
  fail(Status::system, "{} failed with status {}", name, status);
}

// The back end makes its context current for a LibraryCall, and an empty queue issues one at once.
void with_context(Device& gpu, const std::function<void()>& body) {
  gpu.backend().create_queue(0)->submit({LibraryCall{.enqueue = [&](void*) { body(); }}});
}

Handle::Handle(const Description& description, Device& gpu)
    : description_(description),
      gpu_(gpu),
      library_(Library::suited_to(description, gpu)),
      set_stream_(description.set_stream) {
  std::unique_lock lock(spares().mutex);
  if (const auto spare = spares().handles.extract(&library_)) {
    handle_ = spare.mapped();
    return;
  }
  lock.unlock();
  with_context(gpu, [&] { library_.call(Function<void**>(description.create), &handle_); });
}

Handle::~Handle() {
  const std::lock_guard lock(spares().mutex);
  spares().handles.emplace(&library_, handle_);
}

bool Handle::serves(const Description& description, const Device& gpu) const {
  return &gpu == &gpu_ && std::string_view(description.name) == description_.name;
}

std::unique_lock<std::mutex> Handle::bind(void* stream) {
  std::unique_lock lock(mutex_);
  if (set_stream_.name() != nullptr) call(set_stream_, stream);
  return lock;
}

}  // namespace heddle::libraries::nvidia
