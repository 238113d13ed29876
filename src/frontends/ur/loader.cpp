// The urLoader* calls. They have little to do, because there is one adapter and it always validates.
#include <algorithm>
#include <array>

#include "frontends/ur/object.h"

namespace heddle::ur {
namespace {

/// The layers that a program may enable. Their checks are always on, so enabling one changes nothing.
constexpr std::array<std::string_view, 4> kLayers{"UR_LAYER_FULL_VALIDATION", "UR_LAYER_PARAMETER_VALIDATION",
                                                  "UR_LAYER_BOUNDS_CHECKING", "UR_LAYER_LIFETIME_VALIDATION"};

struct LoaderConfig final : Object {
  using Opaque = ur_loader_config_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_VALUE;
};

std::string layer_list() {
  std::string list;
  for (const std::string_view layer : kLayers) list.append(list.empty() ? "" : ";").append(layer);
  return list;
}

}  // namespace

extern "C" {

ur_result_t urLoaderConfigCreate(ur_loader_config_handle_t* config) {
  return api([&] {
    need_pointers(config);
    *config = publish(std::make_shared<LoaderConfig>());
  });
}

ur_result_t urLoaderConfigRetain(ur_loader_config_handle_t config) { return retain<LoaderConfig>(config); }
ur_result_t urLoaderConfigRelease(ur_loader_config_handle_t config) { return release<LoaderConfig>(config); }

ur_result_t urLoaderConfigGetInfo(ur_loader_config_handle_t handle, ur_loader_config_info_t query, size_t capacity,
                                  void* value, size_t* size) {
  return api([&] {
    const auto config = find<LoaderConfig>(handle);
    const Answer answer(capacity, value, size);
    need_at_most(query, UR_LOADER_CONFIG_INFO_REFERENCE_COUNT);
    if (query == UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS) return answer.give_text(layer_list());
    answer.give<uint32_t>(config->references());
  });
}

ur_result_t urLoaderConfigEnableLayer(ur_loader_config_handle_t config, const char* name) {
  return api([&] {
    find<LoaderConfig>(config);
    need_pointers(name);
    need(std::ranges::count(kLayers, name) != 0, UR_RESULT_ERROR_LAYER_NOT_PRESENT, "there is no such layer");
  });
}

// The callback is never called, because there is no tracing layer.
ur_result_t urLoaderConfigSetCodeLocationCallback(ur_loader_config_handle_t config,
                                                  ur_code_location_callback_t callback, void*) {
  return api([&] {
    find<LoaderConfig>(config);
    need_pointers(callback);
  });
}

ur_result_t urLoaderConfigSetMockingEnabled(ur_loader_config_handle_t config, ur_bool_t enable) {
  return api([&] {
    find<LoaderConfig>(config);
    need(enable == 0, UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "there is no mock adapter");
  });
}

ur_result_t urLoaderInit(ur_device_init_flags_t flags, ur_loader_config_handle_t config) {
  return api([&] {
    need_flags(flags, UR_DEVICE_INIT_FLAGS_MASK);
    if (config != nullptr) find<LoaderConfig>(config);
  });
}

// Nothing is torn down, because the core belongs to the whole process and HIP or SYCL may be using it.
ur_result_t urLoaderTearDown() { return UR_RESULT_SUCCESS; }

}  // extern "C"
}  // namespace heddle::ur
