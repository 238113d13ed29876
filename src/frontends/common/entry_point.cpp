#include "frontends/common/entry_point.h"

#include <dlfcn.h>

#include <mutex>
#include <unordered_map>

// The linker defines these at the start and the end of the code of the library that this file is linked into.
extern "C" [[gnu::visibility("hidden")]] const char __ehdr_start[], etext[];

namespace heddle {
namespace {

/// What a frame pointer points to, on x86-64 and on Arm.
struct Frame {
  const Frame* caller;
  const char* return_address;
};

/// The name of the exported API function that contains `address`, or null. Answers are cached, because dladdr is slow.
const char* public_name_at(const char* address) {
  static std::mutex mutex;
  static auto& known = *new std::unordered_map<const char*, const char*>;
  std::unique_lock lock(mutex);
  if (const auto found = known.find(address); found != known.end()) return found->second;
  // dladdr takes the dynamic loader's lock, and a library's constructors may call the API while that lock is held.
  // Holding both locks here could deadlock.
  lock.unlock();
  Dl_info symbol{};
  const bool is_public = dladdr(address, &symbol) != 0 && symbol.dli_sname != nullptr && symbol.dli_sname[0] != '_';
  lock.lock();
  return known[address] = is_public ? symbol.dli_sname : nullptr;
}

}  // namespace

const char* find_entry_point(const char* otherwise) {
  const char* name = otherwise;
  for (const auto* frame = static_cast<const Frame*>(__builtin_frame_address(0));
       frame->return_address > __ehdr_start && frame->return_address < etext; frame = frame->caller) {
    if (const char* found = public_name_at(frame->return_address - 1)) name = found;
  }
  return name;
}

}  // namespace heddle
