#include "driver/rtc/result_cache.h"

#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <set>

#include "driver/toolchain.h"
#include "jit/cache_key.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/files.h"
#include "support/prefix.h"

namespace heddle::driver {
namespace {

using Kind = FileState::Kind;
using Time = std::pair<time_t, long>;

/// Clang has read an older version of a file that changed after `start`, or may have.
FileState state_of(const std::string& path, std::optional<Time> start = std::nullopt) try {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {path, Kind::missing};
  if (S_ISDIR(status.st_mode)) return {path, Kind::folder};
  if (!S_ISREG(status.st_mode)) return {path, Kind::changing};
  const std::string text = read_file(path);
  if (start && (mentions_time(text) || stat(path.c_str(), &status) != 0 ||
                Time(status.st_ctim.tv_sec, status.st_ctim.tv_nsec) > *start))
    return {path, Kind::changing};
  return {path, Kind::file, Hash::of(text)};
} catch (const Error&) {
  return {path, Kind::changing};
}

std::string identify_tools() {
  const std::string& prefix = install_prefix();
  Encoder identity;
  identity(jit::installation_identity(prefix));
  // Clang takes the standard library from the newest GCC in the last of these.
  for (const std::string& path : CommandLine{prefix + "/bin/hipcc", prefix + "/lib/heddle/clang_plugin.so", clang(),
                                             "/usr/lib/gcc/x86_64-linux-gnu"})
    identity(jit::file_identity(path));
  for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS"}) {
    const char* value = std::getenv(name);
    identity(std::string_view(value != nullptr ? value : ""));
  }
  return identity.take();
}

}  // namespace

bool mentions_time(std::string_view text) {
  return std::ranges::any_of(std::array{"__DATE__", "__TIME__", "__TIMESTAMP__"},
                             [&](const char* name) { return text.find(name) != std::string_view::npos; });
}

ResultCache::ResultCache(const std::string& root, uint64_t limit_bytes)
    : cache_(root, limit_bytes), tools_(identify_tools()) {}

// An entry takes the place of a kernel's code, so the cache's rules for size, trust and damage apply to it.
std::optional<ResultCache::Entry> ResultCache::find(const Hash& key) const {
  const std::optional<CompiledKernel> stored = cache_.find(key);
  if (!stored) return std::nullopt;
  auto entry = decode<Entry>(stored->code);
  if (std::ranges::any_of(entry.inputs, [](const FileState& input) { return input != state_of(input.path); }))
    return std::nullopt;
  return entry;
}

ResultCache::Entry ResultCache::find_or_make(const CommandLine& command, std::string_view text,
                                             const Maker& make) const {
  const std::string recipe = encode(command, text);
  const Hash key = Hash::of(tools_ + recipe);
  if (std::optional<Entry> entry = find(key)) return std::move(*entry);
  const jit::Cache::Claim claim = cache_.claim(key);
  if (std::optional<Entry> entry = find(key)) return std::move(*entry);  // Whoever held the claim may have stored it.

  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  std::vector<std::string> paths;
  Entry entry{.bytes = make(paths)};
  for (const std::string& path : std::set(paths.begin(), paths.end()))
    entry.inputs.push_back(state_of(path, Time(now.tv_sec, now.tv_nsec)));
  if (!mentions_time(recipe) && std::ranges::count(entry.inputs, Kind::changing, &FileState::kind) == 0)
    cache_.store(key, {.code = encode(entry)});
  return entry;
}

}  // namespace heddle::driver
