#include "core/fork.h"

#include <pthread.h>

#include <atomic>
#include <utility>

#include "support/error.h"

namespace heddle {
namespace {

/// Counts the runtime calls that one thread is in. Only that thread writes the count, so a call needs no locked
/// instruction. Records are never freed: a new thread reuses the record of a thread that has ended.
struct alignas(64) Presence {
  std::atomic<unsigned> calls = 0;
  std::atomic<bool> is_taken = true;
  Presence* next = nullptr;

  void add(int count) { calls.store(calls.load(std::memory_order_relaxed) + count, std::memory_order_release); }
};

std::atomic<Presence*> presences = nullptr;
[[gnu::tls_model("initial-exec")]] thread_local Presence* own_presence = nullptr;
bool is_lost = false;
unsigned generation = 0;

void begin_child() {
  ++generation;
  for (const Presence* each = presences; each != nullptr; each = each->next)
    is_lost |= each != own_presence && each->calls != 0;
}

const pthread_key_t kThreadEnd = [] {
  pthread_atfork(nullptr, nullptr, begin_child);
  pthread_key_t key = 0;
  pthread_key_create(&key, [](void*) { std::exchange(own_presence, nullptr)->is_taken = false; });
  return key;
}();

void take_presence() {
  Presence* found = presences;
  while (found != nullptr && (found->is_taken || found->is_taken.exchange(true))) found = found->next;
  if (found == nullptr) {
    found = new Presence{.next = presences};
    while (!presences.compare_exchange_weak(found->next, found)) {
    }
  }
  own_presence = found;
  pthread_setspecific(kThreadEnd, found);
}

}  // namespace

RuntimeCall::RuntimeCall() {
  require(!is_lost, Status::system,
          "this process was forked while the runtime was at work in another thread, and so cannot use it");
  if (own_presence == nullptr) take_presence();
  own_presence->add(1);
}

RuntimeCall::~RuntimeCall() { own_presence->add(-1); }

bool was_forked_during_a_call() { return is_lost; }

void note_fork_during_work() { is_lost = true; }

unsigned fork_depth() { return generation; }

}  // namespace heddle
