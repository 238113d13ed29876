#include "support/neutral_thread.h"

#include <initializer_list>

namespace heddle {

NeutralThread::NeutralThread() {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int own : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGPROF}) sigdelset(&blocked, own);
  pthread_sigmask(SIG_SETMASK, &blocked, &own_signals_);
  const CpuSet all = CpuSet::of_process();
  was_bound_ = all != own_cpus_;
  if (was_bound_) all.bind_this_thread();
}

NeutralThread::~NeutralThread() {
  if (was_bound_) own_cpus_.bind_this_thread();
  pthread_sigmask(SIG_SETMASK, &own_signals_, nullptr);
}

}  // namespace heddle
