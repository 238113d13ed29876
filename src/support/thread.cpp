#include "support/thread.h"

#include <pthread.h>

#include <mutex>
#include <vector>

#include "support/descriptor.h"
#include "support/neutral_thread.h"

namespace heddle {

bool start_thread(const char* name, void* (*body)(void*), void* argument) noexcept {
  const NeutralThread inherited;
  pthread_t thread;
  const bool has_started = pthread_create(&thread, nullptr, body, argument) == 0;
  if (has_started) {
    above_standard_streams([&] { return pthread_setname_np(thread, name); });  // It writes to a file in /proc.
    pthread_detach(thread);
  }
  return has_started;
}

bool can_start_threads(unsigned count) {
  const NeutralThread inherited;
  std::vector<pthread_t> threads;
  threads.reserve(count);
  std::mutex gate;
  const auto pass = [](void* shared) -> void* {
    const std::lock_guard lock(*static_cast<std::mutex*>(shared));
    return nullptr;
  };
  gate.lock();
  for (pthread_t thread; threads.size() < count && pthread_create(&thread, nullptr, pass, &gate) == 0;)
    threads.push_back(thread);
  gate.unlock();
  for (const pthread_t thread : threads) pthread_join(thread, nullptr);
  return threads.size() == count;
}

}  // namespace heddle
