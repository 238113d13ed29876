#include "core/device/chip.h"

#include <atomic>
#include <cstdio>
#include <mutex>
#include <optional>
#include <string>

#include "support/error.h"
#include "support/settings.h"

namespace heddle {
namespace {

struct Announcements {
  std::mutex mutex;
  std::optional<ChipTarget> chosen;
  bool is_named = false;
};
constinit Announcements announcements;

std::optional<ChipTarget> announced_chip() {
  const std::lock_guard lock(announcements.mutex);
  return announcements.chosen;
}

void warn_once(const std::string& message) {
  static std::atomic<bool> has_warned = false;
  if (!has_warned.exchange(true)) std::fprintf(stderr, "heddle: warning: %s\n", message.c_str());
}

}  // namespace

void announce_chip(std::string_view id, uint32_t warp_size, bool is_named) try {
  ChipTarget target = parse_chip(id);
  target.warp_size = warp_size;
  const std::lock_guard lock(announcements.mutex);
  if (!announcements.chosen || (is_named && !announcements.is_named)) {
    announcements.chosen = target;
    announcements.is_named = is_named;
  } else if (is_named && target.chip != announcements.chosen->chip) {
    warn_once(
        format("the program has code for both {0} and {1}, and its devices say that they are {0}. Build all of "
               "it with one --offload-arch",
               announcements.chosen->chip->name, target.chip->name));
  }
} catch (const Error& error) {
  warn_once(error.what());
}

ChipTarget program_chip(uint32_t device_warp_size) {
  const std::optional<ChipTarget> built_for = announced_chip();
  const std::optional<ChipTarget>& asked_for = settings().chip;
  if (!built_for) return asked_for.value_or(default_chip(device_warp_size));
  if (asked_for ? asked_for->chip != built_for->chip : settings().warp_size > built_for->warp_size) {
    warn_once(format("{} has no effect, since the program was built for {}. Build it with --offload-arch={}",
                     asked_for ? "HEDDLE_CHIP" : "HEDDLE_WARP_SIZE", built_for->chip->name,
                     asked_for.value_or(default_chip(64)).chip->name));
  }
  return *built_for;
}

void check_against_program_chip(uint32_t kernel_warp_size, std::string_view kernel_name) {
  const std::optional<ChipTarget> built_for = announced_chip();
  if (!built_for || built_for->warp_size == kernel_warp_size) return;
  warn_once(
      format("{} runs with the warps of {} that it was built for, but the device reports {}. Build all of the "
             "program with --offload-arch={}",
             kernel_name, kernel_warp_size, built_for->warp_size, built_for->chip->name));
}

}  // namespace heddle
