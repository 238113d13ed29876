// syclcompat's numbered list of devices, and each thread's current device.
#include <deque>
#include <mutex>
#include <stdexcept>
#include <syclcompat/device.hpp>

#include "support/format.h"

namespace syclcompat {
namespace {

struct DeviceList {
  DeviceList() {
    const sycl::device preferred;
    listed.push_back(&all.emplace_back(preferred));
    for (const sycl::device& device : sycl::device::get_devices()) {
      if (device != preferred) listed.push_back(&all.emplace_back(device));
    }
  }

  device_ext& at(unsigned id) {
    if (id >= listed.size()) {
      throw std::runtime_error(heddle::format("there is no device {} among the {} listed", id, listed.size()));
    }
    return *listed[id];
  }

  std::mutex mutex;
  std::deque<device_ext> all;  // Keeps the devices that filter_device drops, since references to them may remain.
  std::vector<device_ext*> listed;
  unsigned filters = 0;
};

/// A thread's current device. It is valid only while `filters` equals the list's count of filter_device calls.
struct Choice {
  unsigned id = 0;
  unsigned filters = 0;
};

thread_local Choice choice;

// Never destroyed, since static objects free their memory as the program ends.
DeviceList& the_list() {
  static auto* const list = new DeviceList;
  return *list;
}

template <class Action>
decltype(auto) with_list(Action action) {
  const std::scoped_lock lock(the_list().mutex);
  return action(the_list());
}

std::string name_of(const sycl::device& device) { return device.get_info<sycl::info::device::name>(); }

}  // namespace

unsigned device_count() {
  return with_list([](DeviceList& list) { return static_cast<unsigned>(list.listed.size()); });
}

device_ext& get_device(unsigned id) {
  return with_list([&](DeviceList& list) -> device_ext& { return list.at(id); });
}

unsigned get_device_id(const sycl::device& device) {
  return with_list([&](DeviceList& list) {
    for (unsigned id = 0; id < list.listed.size(); ++id) {
      if (*list.listed[id] == device) return id;
    }
    throw std::runtime_error(name_of(device) + " was dropped by filter_device");
  });
}

unsigned get_current_device_id() {
  return with_list([](DeviceList& list) { return choice.filters == list.filters ? choice.id : 0; });
}

unsigned select_device(unsigned id) {
  with_list([&](DeviceList& list) {
    list.at(id);
    choice = {id, list.filters};
  });
  return id;
}

device_ext& cpu_device() {
  return with_list([](DeviceList& list) -> device_ext& {
    const auto found = std::ranges::find_if(list.listed, &sycl::device::is_cpu);
    if (found == list.listed.end()) throw std::runtime_error("no device reports itself as a CPU");
    return **found;
  });
}

void list_devices() {
  for (unsigned id = 0; id < device_count(); ++id)
    std::cout << "Device " << id << ": " << name_of(get_device(id)) << '\n';
}

void filter_device(const std::vector<std::string>& name_parts) {
  with_list([&](DeviceList& list) {
    std::erase_if(list.listed, [&](const device_ext* device) {
      const std::string name = name_of(*device);
      return std::ranges::none_of(name_parts, [&](const std::string& part) { return name.find(part) != name.npos; });
    });
    ++list.filters;
  });
}

sycl::queue get_default_queue() { return *get_current_device().default_queue(); }

}  // namespace syclcompat
