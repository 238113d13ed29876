#include "support/settings.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "support/error.h"
#include "support/resources.h"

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

template <class T>
std::optional<T> parse_number(std::string_view text) {
  T number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

std::optional<uint32_t> parse_count(std::string_view text, uint32_t most) {
  const std::optional<uint32_t> count = parse_number<uint32_t>(text);
  return count && *count != 0 && *count <= most ? count : std::nullopt;
}

std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items;
  for (size_t start = 0; !list.empty() && start <= list.size(); start += items.back().size() + 1)
    items.push_back(list.substr(start, list.find(',', start) - start));
  return items;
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
  for (const std::string_view item : items_of(variable.value)) {
    const std::optional<DeviceRequest> request = parse_device(item);
    if (!request || std::ranges::count(requests, request->target, &DeviceRequest::target) > 0) {
      variable.refuse(format("cpu, cpu:N (N from 1 to {}), cuda, or a list that names each kind once, like cuda,cpu:2",
                             kMaxCpuDevices));
    }
    requests.push_back(*request);
  }
  return requests;
}

DeviceFilter parse_filter(const Variable& variable) {
  DeviceFilter filter{std::string(variable.value)};
  for (std::string_view item : items_of(variable.value)) {
    while (item.starts_with(' ')) item.remove_prefix(1);
    const std::optional<uint32_t> index = parse_number<uint32_t>(item.substr(0, item.find_first_of(" \r")));
    if (!index) break;
    filter.indices.push_back(*index);
  }
  return filter;
}

uint64_t parse_size(const Variable& variable) {
  const size_t digits = std::min(variable.value.find_first_not_of("0123456789"), variable.value.size());
  const std::optional<uint64_t> count = parse_number<uint64_t>(variable.value.substr(0, digits));
  std::string unit(variable.value.substr(digits));
  for (char& letter : unit) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  unsigned shift = 0;
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    if (count && *count <= UINT64_MAX >> shift && (unit == prefix || unit == prefix + "B" || unit == prefix + "IB"))
      return *count << shift;
    shift += 10;
  }
  variable.refuse("a whole number of bytes, or one with K, M, G or T, like 500M");
}

uint32_t parse_threads(const Variable& variable) {
  if (variable.value.empty()) return usable_cpus();
  const std::optional<uint32_t> count = parse_count(variable.value, kMaxThreads);
  if (!count) variable.refuse(format("a number from 1 to {}", kMaxThreads));
  return *count;
}

void parse_chip_settings(const Variable& chip, const Variable& warp_size, Settings& result) {
  choose(warp_size, result.warp_size, {{"32", 32}, {"64", 64}});
  if (chip.value.empty()) return;
  try {
    result.chip = parse_chip(chip.value);
  } catch (const Error& error) {
    fail(Status::invalid_setting, "{}: {}", chip.name, error.what());
  }
  if (!warp_size.value.empty() && result.warp_size != result.chip->warp_size)
    warp_size.refuse(format("{} while {} is {}", result.chip->warp_size, chip.name, chip.value));
  result.warp_size = result.chip->warp_size;
}

Variable variable(const char* name, const char* value) { return {name, value ? value : ""}; }

}  // namespace

ChipTarget chip_from_environment() {
  const auto get = [](const char* name) { return variable(name, std::getenv(name)); };
  Settings result;
  parse_chip_settings(get("HEDDLE_CHIP"), get("HEDDLE_WARP_SIZE"), result);
  return result.chip.value_or(default_chip(result.warp_size));
}

Settings parse_settings(const std::function<const char*(const char*)>& lookup) {
  const auto get = [&](const char* name) { return variable(name, lookup(name)); };
  Settings result;
  result.devices = parse_devices(get("HEDDLE_DEVICES"));
  parse_chip_settings(get("HEDDLE_CHIP"), get("HEDDLE_WARP_SIZE"), result);
  choose(get("HEDDLE_CPU_MODE"), result.cpu_mode, {{"vector", CpuMode::vector}, {"scalar", CpuMode::scalar}});
  choose(get("HEDDLE_CPU_ISA"), result.cpu_isa,
         {{"native", CpuIsa::native}, {"avx512", CpuIsa::avx512}, {"avx2", CpuIsa::avx2}, {"sse2", CpuIsa::sse2}});
  choose(get("HEDDLE_LOG"), result.log_kernels, {{"kernels", true}});
  choose(get("HEDDLE_MATH"), result.portable_math, {{"fast", false}, {"portable", true}});
  result.threads = parse_threads(get("HEDDLE_THREADS"));
  for (const auto& [name, suffix] :
       {std::pair{"HEDDLE_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/heddle"}, {"HOME", "/.cache/heddle"}}) {
    const std::string_view folder = get(name).value;
    if (folder.empty()) continue;
    // Make the path absolute, since the program may change its working folder later.
    std::error_code no_working_folder;
    result.cache_folder = std::filesystem::absolute(std::string(folder) + suffix, no_working_folder);
    break;
  }
  if (const Variable size = get("HEDDLE_CACHE_SIZE"); !size.value.empty()) result.cache_bytes = parse_size(size);
  choose(get("HEDDLE_FAULTS"), result.recovers_from_faults, {{"recover", true}, {"crash", false}});
  // These are ROCm's variables. As in ROCm, they are read as numbers, and any value is accepted.
  const auto is_set = [&](const char* name) { return parse_number<uint32_t>(get(name).value).value_or(0) != 0; };
  result.blocks_launches = is_set("HIP_LAUNCH_BLOCKING") || is_set("AMD_SERIALIZE_KERNEL");
  result.blocks_copies = is_set("HIP_LAUNCH_BLOCKING") || is_set("AMD_SERIALIZE_COPY");
  result.hip_visible = parse_filter(get("HIP_VISIBLE_DEVICES"));
  result.cuda_visible = parse_filter(get("CUDA_VISIBLE_DEVICES"));
  return result;
}

const Settings& settings() {
  static const Settings& parsed = *new Settings(parse_settings(std::getenv));
  return parsed;
}

}  // namespace heddle
