#include "support/settings.h"

#include <sched.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "support/error.h"

namespace heddle {
namespace {

constexpr uint32_t kMaxCpuDevices = 64;
constexpr uint32_t kMaxThreads = 4096;

struct Variable {
  const char* name;
  std::string_view value;

  [[noreturn]] void refuse(std::string_view choices) const {
    fail(Status::invalid_setting, "{} is '{}', but must be {}", name, value, choices);
  }
};

template <class T>
void choose(const Variable& variable, T& setting, std::initializer_list<std::pair<std::string_view, T>> choices) {
  if (variable.value.empty()) return;
  std::string names;
  for (const auto& choice : choices) {
    if (choice.first == variable.value) {
      setting = choice.second;
      return;
    }
    if (!names.empty()) names += &choice + 1 == choices.end() ? " or " : ", ";
    names += choice.first;
  }
  variable.refuse(names);
}

std::optional<uint32_t> parse_count(std::string_view text, uint32_t most) {
  uint32_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (error != std::errc() || end != text.end() || count == 0 || count > most) return std::nullopt;
  return count;
}

std::optional<DeviceRequest> parse_device(std::string_view item) {
  if (item == "cuda") return DeviceRequest{Target::cuda};
  if (item == "cpu") return DeviceRequest{Target::cpu};
  constexpr std::string_view kCounted = "cpu:";
  if (!item.starts_with(kCounted)) return std::nullopt;
  const std::optional<uint32_t> count = parse_count(item.substr(kCounted.size()), kMaxCpuDevices);
  if (!count) return std::nullopt;
  return DeviceRequest{Target::cpu, *count};
}

std::vector<DeviceRequest> parse_devices(const Variable& variable) {
  std::vector<DeviceRequest> requests;
  if (variable.value.empty()) return requests;
  for (size_t start = 0; start <= variable.value.size();) {
    const size_t end = std::min(variable.value.find(',', start), variable.value.size());
    const std::optional<DeviceRequest> request = parse_device(variable.value.substr(start, end - start));
    if (!request || std::ranges::count(requests, request->target, &DeviceRequest::target) > 0) {
      variable.refuse(format("cpu, cpu:N (N from 1 to {}), cuda, or a list that names each kind once, like cuda,cpu:2",
                             kMaxCpuDevices));
    }
    requests.push_back(*request);
    start = end + 1;
  }
  return requests;
}

uint32_t usable_cpus() {
  cpu_set_t sets[kMaxThreads / CPU_SETSIZE];
  return sched_getaffinity(0, sizeof sets, sets) == 0 ? CPU_COUNT_S(sizeof sets, sets) : 1;
}

uint32_t parse_threads(const Variable& variable) {
  if (variable.value.empty()) return usable_cpus();
  const std::optional<uint32_t> count = parse_count(variable.value, kMaxThreads);
  if (!count) variable.refuse(format("a number from 1 to {}", kMaxThreads));
  return *count;
}

}  // namespace

Settings parse_settings(const std::function<const char*(const char*)>& lookup) {
  const auto get = [&](const char* name) {
    const char* value = lookup(name);
    return Variable{name, value ? value : ""};
  };
  Settings result;
  result.devices = parse_devices(get("HEDDLE_DEVICES"));
  choose(get("HEDDLE_WARP_SIZE"), result.warp_size, {{"32", 32}, {"64", 64}});
  choose(get("HEDDLE_CPU_MODE"), result.cpu_mode, {{"vector", CpuMode::vector}, {"scalar", CpuMode::scalar}});
  choose(get("HEDDLE_CPU_ISA"), result.cpu_isa,
         {{"native", CpuIsa::native}, {"avx512", CpuIsa::avx512}, {"avx2", CpuIsa::avx2}, {"sse2", CpuIsa::sse2}});
  choose(get("HEDDLE_LOG"), result.log_kernels, {{"kernels", true}});
  bool fast_math = true;  // The one choice so far. Asking for another must not go unnoticed.
  choose(get("HEDDLE_MATH"), fast_math, {{"fast", true}});
  result.threads = parse_threads(get("HEDDLE_THREADS"));
  for (const auto& [name, suffix] :
       {std::pair{"HEDDLE_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/heddle"}, {"HOME", "/.cache/heddle"}}) {
    const std::string_view folder = get(name).value;
    if (folder.empty()) continue;
    result.cache_folder = std::string(folder) + suffix;
    break;
  }
  return result;
}

const Settings& settings() {
  static const Settings& parsed = *new Settings(parse_settings(std::getenv));
  return parsed;
}

}  // namespace heddle
