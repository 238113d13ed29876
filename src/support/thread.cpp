#include "support/thread.h"

#include <pthread.h>
#include <signal.h>

#include <initializer_list>

namespace heddle {

bool start_thread(const char* name, void* (*body)(void*), void* argument) noexcept {
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  for (const int own : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGPROF}) sigdelset(&blocked, own);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  pthread_t thread;
  const bool has_started = pthread_create(&thread, nullptr, body, argument) == 0;
  if (has_started) {
    pthread_setname_np(thread, name);
    pthread_detach(thread);
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return has_started;
}

}  // namespace heddle
