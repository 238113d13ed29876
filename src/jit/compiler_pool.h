#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <string>

#include "abi/compile_request.h"
#include "jit/hidden_process.h"
#include "support/hash.h"

namespace heddle::jit {

/// A pool of long-lived `heddle-kernelc serve` processes. One is started when a request finds none idle, up to a limit,
/// and each ends when its connection closes.
class CompilerPool {
 public:
  CompilerPool(std::string path, unsigned limit) : path_(std::move(path)), limit_(limit) {}

  /// Throws compile_failed with the compiler's message. Throws Status::system if no process can start, or if two new
  /// ones die on this request, which may be a transient lack of memory. `program` is a hash of the request's modules,
  /// which are not sent again to a process whose last request had the same.
  CompiledKernel compile(const CompileRequest& request, const Hash& program);

  /// For pthread_atfork. A child closes the connections, which belong to its parent, and must not use this pool again.
  void before_fork() { mutex_.lock(); }
  void after_fork_in_parent() { mutex_.unlock(); }
  void after_fork_in_child() { servers_.clear(); }

 private:
  struct Server {
    explicit Server(const std::string& path) : process({path, "serve"}) {}

    HiddenProcess process;
    bool is_busy = true;
    std::optional<Hash> program;
  };

  std::list<Server>::iterator acquire(const Hash& program, bool must_be_new);
  std::optional<std::string> ask(const CompileRequest& request, const Hash& program, bool needs_new_server);

  const std::string path_;
  const unsigned limit_;
  std::mutex mutex_;
  std::condition_variable released_;
  std::list<Server> servers_;
};

}  // namespace heddle::jit
