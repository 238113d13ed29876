#include "check/log.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <map>
#include <mutex>

#include "support/descriptor.h"
#include "support/encoding.h"
#include "support/files.h"

namespace heddle::check {
namespace {

struct Log {
  Log() {
    const char* given = std::getenv(kFolderVariable);
    require(given != nullptr, Status::invalid_setting, "the checker must be started by heddle check");
    folder = given;
    options = decode<Options>(read_file(folder + kOptionsFile));
    const Descriptor file = Descriptor::open((folder + kCountersFile).c_str(), O_RDWR);
    void* mapped = mmap(nullptr, sizeof(Counters), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
    require(mapped != MAP_FAILED, Status::system, "the checker cannot map its counters");
    counters = static_cast<Counters*>(mapped);
  }

  /// The file is opened each time, since the program may close descriptors that it does not know.
  void append(const Finding& finding) const {
    const std::string record = encode(encode(finding));
    const Descriptor file = Descriptor::open((folder + kFindingsFile).c_str(), O_WRONLY | O_APPEND);
    if (!write_all(file, record)) std::perror("heddle check: cannot record a fault");
  }

  std::string folder;
  Options options;
  Counters* counters = nullptr;
  std::mutex mutex;
  std::map<std::pair<Kind, ReportKey>, uint32_t> known;
};

Log& the_log() {
  static Log& log = *new Log;
  return log;
}

std::string own_program() {
  std::string path(PATH_MAX, '\0');
  path.resize(std::max<ssize_t>(readlink("/proc/self/exe", path.data(), path.size()), 0));
  return path;
}

}  // namespace

const Options& options() { return the_log().options; }
Counters& counters() { return *the_log().counters; }

std::atomic<uint64_t>& report(Kind kind, ReportKey key, const std::function<void(Finding&)>& describe) {
  Log& log = the_log();
  std::unique_lock lock(log.mutex);
  const auto [entry, is_new] = log.known.try_emplace({kind, key});
  if (is_new) entry->second = std::min(log.counters->findings++, Counters::kMostFindings);
  Finding finding{.kind = kind, .counter = entry->second};
  lock.unlock();
  std::atomic<uint64_t>& count = log.counters->counts[finding.counter];
  ++count;
  if (is_new && finding.counter < Counters::kMostFindings) {
    const int saved = errno;
    describe(finding);
    log.append(finding);
    errno = saved;
  }
  return count;
}

HostStack HostStack::capture(void* instruction) {
  std::array<void*, kDepth> all{};
  const auto end = all.begin() + backtrace(all.data(), kDepth);
  HostStack stack;
  if (!instruction) {
    // A sanitizer in the program adds a frame of its own.
    stack.returns_.assign(std::find(all.begin(), end, __builtin_return_address(0)), end);
    return stack;
  }
  stack.returns_.assign(std::find(all.begin(), end, instruction), end);
  if (stack.returns_.empty()) stack.returns_.push_back(instruction);
  // Frames hold return addresses, which are looked up one byte earlier. Add one, since this is the instruction itself.
  stack.returns_.front() = static_cast<char*>(instruction) + 1;
  return stack;
}

uint64_t HostStack::hash() const {
  constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;
  uint64_t sum = 0;
  for (const void* address : returns_) sum = (sum ^ number(address)) * kMultiplier;
  return sum;
}

std::vector<Frame> HostStack::frames() const {
  std::vector<Frame> frames;
  for (const void* address : returns_) {
    Dl_info info{};
    link_map* module = nullptr;
    if (dladdr1(address, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) continue;
    char path[PATH_MAX];
    frames.push_back({.module = realpath(module->l_name, path) ? std::string(path) : own_program(),
                      .offset = number(address) - module->l_addr});
  }
  return frames;
}

std::string count_bytes(uint64_t bytes) { return format("{} byte{}", bytes, bytes == 1 ? "" : "s"); }

}  // namespace heddle::check
