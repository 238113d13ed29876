// The adapter and its platform.
#include "frontends/ur/platform.h"

#include "core/device/device.h"
#include "core/observer.h"

namespace heddle::ur {
namespace {

/// Any other value would promise that native handles are those of another runtime, such as CUDA's.
constexpr ur_backend_t kBackend = UR_BACKEND_UNKNOWN;

template <class T>
const std::shared_ptr<T>& the_one() {
  static const auto& object = *[] {
    auto* made = new std::shared_ptr<T>(std::make_shared<T>());
    (*made)->lend();
    return made;
  }();
  return object;
}

}  // namespace

ur_platform_handle_t the_platform() { return lend(the_one<Platform>()); }

extern "C" {

ur_result_t urAdapterGet(uint32_t capacity, ur_adapter_handle_t* adapters, uint32_t* count) {
  return api([&] {
    offer_list({lend(the_one<Adapter>())}, capacity, adapters, count);
    if (adapters != nullptr) the_one<Adapter>()->retain();
  });
}

ur_result_t urAdapterRetain(ur_adapter_handle_t adapter) { return retain<Adapter>(adapter); }
ur_result_t urAdapterRelease(ur_adapter_handle_t adapter) { return release<Adapter>(adapter); }

ur_result_t urAdapterGetLastError(ur_adapter_handle_t adapter, const char** message, int32_t* error) {
  return api([&] {
    find<Adapter>(adapter);
    need_pointers(message, error);
    *message = last_failure().cause;
    *error = last_failure().result;
    if (heddle::observer) heddle::observer->last_error_read();
  });
}

ur_result_t urAdapterGetInfo(ur_adapter_handle_t handle, ur_adapter_info_t query, size_t capacity, void* value,
                             size_t* size) {
  return api([&] {
    const auto adapter = find<Adapter>(handle);
    const Answer answer(capacity, value, size);
    switch (query) {
      case UR_ADAPTER_INFO_BACKEND:
        return answer.give<ur_backend_t>(kBackend);
      case UR_ADAPTER_INFO_REFERENCE_COUNT:
        return answer.give<uint32_t>(adapter->references());
      case UR_ADAPTER_INFO_VERSION:
        return answer.give<uint32_t>(1);
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urAdapterSetLoggerCallback(ur_adapter_handle_t adapter, ur_logger_callback_t callback, void* user_data,
                                       ur_logger_level_t level) {
  return api([&] {
    find<Adapter>(adapter);
    need_pointers(callback);
    need_at_most(level, UR_LOGGER_LEVEL_QUIET);
    set_logger(callback, user_data);
    set_log_level(level);
  });
}

ur_result_t urAdapterSetLoggerCallbackLevel(ur_adapter_handle_t adapter, ur_logger_level_t level) {
  return api([&] {
    find<Adapter>(adapter);
    need_at_most(level, UR_LOGGER_LEVEL_QUIET);
    set_log_level(level);
  });
}

ur_result_t urPlatformGet(ur_adapter_handle_t adapter, uint32_t capacity, ur_platform_handle_t* platforms,
                          uint32_t* count) {
  return api([&] {
    find<Adapter>(adapter);
    need(platforms != nullptr || count != nullptr, UR_RESULT_ERROR_INVALID_VALUE, "the call asks for nothing");
    devices();  // Throws if there are no devices, in which case there is no platform either.
    offer_list({the_platform()}, capacity, platforms, count);
  });
}

ur_result_t urPlatformGetInfo(ur_platform_handle_t platform, ur_platform_info_t query, size_t capacity, void* value,
                              size_t* size) {
  return api([&] {
    find<Platform>(platform);
    const Answer answer(capacity, value, size);
    switch (query) {
      case UR_PLATFORM_INFO_NAME:
      case UR_PLATFORM_INFO_VENDOR_NAME:
        return answer.give_text("Heddle");
      case UR_PLATFORM_INFO_VERSION:
        return answer.give_text(HEDDLE_VERSION);
      case UR_PLATFORM_INFO_EXTENSIONS:
        return answer.give_text("");
      case UR_PLATFORM_INFO_PROFILE:
        return answer.give_text("FULL_PROFILE");
      case UR_PLATFORM_INFO_BACKEND:
        return answer.give<ur_backend_t>(kBackend);
      case UR_PLATFORM_INFO_ADAPTER:
        return answer.give<ur_adapter_handle_t>(lend(the_one<Adapter>()));
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urPlatformGetApiVersion(ur_platform_handle_t platform, ur_api_version_t* version) {
  return api([&] {
    find<Platform>(platform);
    need_pointers(version);
    *version = UR_API_VERSION_CURRENT;
  });
}

ur_result_t urPlatformGetNativeHandle(ur_platform_handle_t platform, ur_native_handle_t* native) {
  return get_native<Platform>(platform, native);
}

ur_result_t urPlatformCreateWithNativeHandle(ur_native_handle_t native, ur_adapter_handle_t adapter,
                                             const ur_platform_native_properties_t*, ur_platform_handle_t* platform) {
  return create_from_native<Platform, Adapter>(native, adapter, platform);
}

ur_result_t urPlatformGetBackendOption(ur_platform_handle_t platform, const char* option, const char** translated) {
  return api([&] {
    find<Platform>(platform);
    need_pointers(option, translated);
    const std::string_view text = option;
    need(text.empty() || text == "-O0" || text == "-O1" || text == "-O2" || text == "-O3",
         UR_RESULT_ERROR_INVALID_VALUE, "there is no such option");
    *translated = "";  // A container's optimisation level is fixed when it is compiled, so no option is needed.
  });
}

}  // extern "C"
}  // namespace heddle::ur
