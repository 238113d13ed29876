#include "jit/background_compiler.h"

#include <chrono>

#include "support/encoding.h"
#include "support/thread.h"

namespace heddle::jit {
namespace {

/// A fork waits only this long for a receiver. The receiver may need the dynamic loader's lock, which the forking
/// thread holds if it is in a library's constructor.
constexpr std::chrono::seconds kForkPatience{2};

}  // namespace

void BackgroundCompiler::request(BackgroundRequest request, const Hash& program, Receiver receiver) {
  const std::lock_guard lock(mutex_);
  if (!process_) {
    process_ = std::make_unique<HiddenProcess>(CommandLine{path_, "serve", "--background"});
  }
  if (program_ == program) request.request.modules.clear();
  const std::string message = encode(request);
  receivers_.push_back(std::move(receiver));
  program_ = program;
  std::ignore = process_->send(message);  // If the process has died, the receiving thread finds out.
  // If the thread cannot start, the kernel still reaches the cache.
  if (!has_thread_) has_thread_ = start_thread<&BackgroundCompiler::receive>("heddle-variants", this);
}

void BackgroundCompiler::receive() {
  for (std::unique_lock lock(mutex_);;) {
    lock.unlock();
    std::optional<CompileReply> reply;
    try {
      if (const std::optional<std::string> message = process_->receive()) reply = decode<CompileReply>(*message);
    } catch (const std::exception&) {
      reply.reset();
    }
    const std::lock_guard delivery(delivering_);
    lock.lock();
    if (!reply) return stop();
    const Receiver receiver = std::move(receivers_.front());
    receivers_.pop_front();
    lock.unlock();
    try {
      if (reply->error.empty()) receiver(std::move(reply->kernel));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the program keeps the code that it has.
    }
    lock.lock();
    if (receivers_.empty()) return stop();
  }
}

void BackgroundCompiler::stop() {
  process_ = nullptr;
  program_.reset();
  receivers_.clear();
  has_thread_ = false;
}

void BackgroundCompiler::before_fork() {
  const bool has_lock = delivering_.try_lock_for(kForkPatience);
  mutex_.lock();
  fork_holds_delivering_ = has_lock;
}

void BackgroundCompiler::after_fork_in_parent() {
  if (fork_holds_delivering_) delivering_.unlock();
  mutex_.unlock();
}

void BackgroundCompiler::after_fork_in_child() {
  stop();
  std::construct_at(&delivering_);
  mutex_.unlock();
}

}  // namespace heddle::jit
