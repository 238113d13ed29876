#include "frontends/ur/device.h"

#include <chrono>
#include <cstdlib>

#include "frontends/ur/platform.h"
#include "frontends/ur/selector.h"

namespace heddle::ur {
namespace {

std::vector<ur_device_handle_t> devices_of(ur_platform_handle_t platform, ur_device_type_t type, const char* selector) {
  find<Platform>(platform);
  need_at_most(type, UR_DEVICE_TYPE_CUSTOM);
  Devices chosen;
  for (const auto& device : root_devices()) {
    if (selector != nullptr && !selects(selector, device->core.index())) continue;
    // Every device reports itself as a GPU, because that is the type that programs ask for.
    if (type == UR_DEVICE_TYPE_ALL || type == UR_DEVICE_TYPE_GPU ||
        (type == UR_DEVICE_TYPE_DEFAULT && chosen.empty())) {
      chosen.push_back(device);
    }
  }
  return lend_all(chosen);
}

/// Validates a partition, and returns the number of compute units of each sub-device.
std::vector<uint32_t> shares_of(const Device& device, std::span<const ur_device_partition_property_t> properties) {
  constexpr ur_result_t kFailed = UR_RESULT_ERROR_DEVICE_PARTITION_FAILED;
  constexpr ur_result_t kBadCount = UR_RESULT_ERROR_INVALID_DEVICE_PARTITION_COUNT;
  need(device.can_be_partitioned() && !properties.empty(), kFailed, "the device cannot be partitioned so");
  if (properties.size() == 1 && properties[0].type == UR_DEVICE_PARTITION_EQUALLY) {
    const uint32_t share = properties[0].value.equally;
    need(share != 0 && share <= device.units, kBadCount, "the device cannot give that many compute units");
    return std::vector(device.units / share, share);
  }
  std::vector<uint32_t> shares;
  uint32_t left = device.units;
  for (const auto& [type, value] : properties) {
    need(type == UR_DEVICE_PARTITION_BY_COUNTS, kFailed, "a device is partitioned either equally or by counts");
    need(value.count != 0 && value.count <= left, kBadCount, "the device cannot give that many compute units");
    left -= shares.emplace_back(value.count);
  }
  return shares;
}

ur_result_t set_peer_access(ur_device_handle_t device, ur_device_handle_t peer, bool enabled) {
  return api([&] { find<Device>(device)->core.set_peer_access(find<Device>(peer)->core, enabled); });
}

}  // namespace

const Devices& root_devices() {
  static const Devices& all = *[] {
    Devices made;
    for (heddle::Device* device : devices()) {
      made.emplace_back(std::make_shared<Device>(*device, device->info().compute_units))->lend();
    }
    return new Devices(std::move(made));
  }();
  return all;
}

Devices find_devices(uint32_t count, const ur_device_handle_t* handles) {
  need_pointers(handles);
  need_size(count != 0, "the list of devices is empty");
  Devices found;
  for (ur_device_handle_t handle : std::span(handles, count)) found.push_back(find<Device>(handle));
  return found;
}

std::vector<ur_device_handle_t> lend_all(const Devices& list) {
  std::vector<ur_device_handle_t> handles;
  handles.reserve(list.size());
  for (const auto& device : list) handles.push_back(lend(device));
  return handles;
}

extern "C" {

ur_result_t urDeviceGet(ur_platform_handle_t platform, ur_device_type_t type, uint32_t capacity,
                        ur_device_handle_t* list, uint32_t* count) {
  return api([&] {
    const std::vector<ur_device_handle_t> all = devices_of(platform, type, nullptr);
    if (capacity != 0) need_pointers(list);
    offer_list(all, capacity, list, count);
  });
}

ur_result_t urDeviceGetSelected(ur_platform_handle_t platform, ur_device_type_t type, uint32_t capacity,
                                ur_device_handle_t* list, uint32_t* count) {
  return api([&] {
    const std::vector<ur_device_handle_t> all = devices_of(platform, type, std::getenv("ONEAPI_DEVICE_SELECTOR"));
    if (capacity != 0) need_pointers(list);
    offer_list(all, capacity, list, count);
  });
}

// Only sub-devices are reference-counted.
ur_result_t urDeviceRetain(ur_device_handle_t handle) {
  return api([&] {
    if (const auto device = find<Device>(handle); device->parent) device->retain();
  });
}

ur_result_t urDeviceRelease(ur_device_handle_t handle) {
  return api([&] {
    const auto device = find<Device>(handle);
    need(!device->parent || device->release(), Device::kInvalid, "the program holds no reference to the sub-device");
  });
}

ur_result_t urDevicePartition(ur_device_handle_t handle, const ur_device_partition_properties_t* properties,
                              uint32_t capacity, ur_device_handle_t* list, uint32_t* count) {
  return api([&] {
    const auto device = find<Device>(handle);
    need_pointers(properties);
    need_pointers(properties->pProperties);
    const std::span partition(properties->pProperties, properties->PropCount);
    const std::vector<uint32_t> shares = shares_of(*device, partition);
    for (size_t index = 0; list != nullptr && index < capacity && index < shares.size(); ++index) {
      const auto part = std::make_shared<Device>(device->core, shares[index]);
      part->parent = device;
      part->partition.assign(partition.begin(), partition.end());
      list[index] = publish(part);
    }
    offer(count, shares.size());
  });
}

ur_result_t urDeviceSelectBinary(ur_device_handle_t device, const ur_device_binary_t* binaries, uint32_t count,
                                 uint32_t* selected) {
  return api([&] {
    find<Device>(device);
    need_pointers(binaries, selected);
    need_size(count != 0, "the list of binaries is empty");
    for (const std::string_view wanted : {"heddle", UR_DEVICE_BINARY_TARGET_UNKNOWN}) {
      for (uint32_t index = 0; index < count; ++index) {
        const char* target = binaries[index].pDeviceTargetSpec;
        if (target != nullptr && target == wanted) return offer(selected, index);
      }
    }
    refuse(UR_RESULT_ERROR_INVALID_BINARY, "every binary is for another target");
  });
}

ur_result_t urDeviceGetNativeHandle(ur_device_handle_t device, ur_native_handle_t* native) {
  return get_native<Device>(device, native);
}

ur_result_t urDeviceCreateWithNativeHandle(ur_native_handle_t native, ur_adapter_handle_t adapter,
                                           const ur_device_native_properties_t*, ur_device_handle_t* handle) {
  return api([&] {
    find<Adapter>(adapter);
    need_pointers(handle);
    const auto device = find<Device>(reinterpret_cast<ur_device_handle_t>(native));
    *handle = device->parent ? publish(device) : lend(device);
  });
}

ur_result_t urDeviceGetGlobalTimestamps(ur_device_handle_t device, uint64_t* device_ns, uint64_t* host_ns) {
  return api([&] {
    offer(device_ns, find<Device>(device)->core.now_ns());
    offer(host_ns, std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
  });
}

ur_result_t urUsmP2PEnablePeerAccessExp(ur_device_handle_t device, ur_device_handle_t peer) {
  return set_peer_access(device, peer, true);
}

ur_result_t urUsmP2PDisablePeerAccessExp(ur_device_handle_t device, ur_device_handle_t peer) {
  return set_peer_access(device, peer, false);
}

ur_result_t urUsmP2PPeerAccessGetInfoExp(ur_device_handle_t handle, ur_device_handle_t peer, ur_exp_peer_info_t query,
                                         size_t capacity, void* value, size_t* size) {
  return api([&] {
    const heddle::Device& device = find<Device>(handle)->core;
    const PeerLink link = device.link_to(find<Device>(peer)->core);
    const Answer answer(capacity, value, size);
    need_at_most(query, UR_EXP_PEER_INFO_UR_PEER_ATOMICS_SUPPORT);
    answer.give<int>(query == UR_EXP_PEER_INFO_UR_PEER_ACCESS_SUPPORT ? link.has_access : link.has_atomics);
  });
}

}  // extern "C"
}  // namespace heddle::ur
