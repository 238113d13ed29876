#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "jit/background_request.h"
#include "jit/hidden_process.h"

namespace heddle::jit {

/// Compiles kernels that nobody waits for. It has a compiler process, and a thread that receives the replies, only
/// while requests are pending. It must not be destroyed while they are.
class BackgroundCompiler {
 public:
  using Receiver = std::function<void(CompiledKernel)>;

  explicit BackgroundCompiler(std::string path) : path_(std::move(path)) {}

  /// `receiver` is called on another thread, or never if anything fails. `program` is as in CompilerPool::compile.
  /// Throws Status::system if the process cannot start.
  void request(BackgroundRequest request, const Hash& program, Receiver receiver);

  /// For pthread_atfork. The pending requests stay the parent's.
  void before_fork();
  void after_fork_in_parent();
  void after_fork_in_child();

 private:
  void receive();
  void stop();

  const std::string path_;
  std::timed_mutex delivering_;  // Held while a receiver runs, so that a fork never copies a half-loaded library.
  bool fork_holds_delivering_ = false;
  std::mutex mutex_;
  std::unique_ptr<HiddenProcess> process_;
  std::optional<Hash> program_;  // Identifies the modules that the process already has.
  std::deque<Receiver> receivers_;
  bool has_thread_ = false;
};

}  // namespace heddle::jit
