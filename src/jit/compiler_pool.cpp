#include "jit/compiler_pool.h"

#include <algorithm>
#include <memory>

#include "support/encoding.h"
#include "support/error.h"

namespace heddle::jit {

std::list<CompilerPool::Server>::iterator CompilerPool::acquire(const Hash& program, bool must_be_new) {
  std::unique_lock lock(mutex_);
  const auto find_idle = [&] {
    const auto prepared =
        std::ranges::find_if(servers_, [&](const Server& each) { return !each.is_busy && each.program == program; });
    return prepared != servers_.end() ? prepared : std::ranges::find(servers_, false, &Server::is_busy);
  };
  released_.wait(lock, [&] { return servers_.size() < limit_ || find_idle() != servers_.end(); });
  if (const auto idle = find_idle(); idle != servers_.end()) {
    if (!must_be_new) {
      idle->is_busy = true;
      return idle;
    }
    servers_.erase(idle);
  }
  try {
    return servers_.emplace(servers_.end(), path_);
  } catch (...) {
    released_.notify_one();  // Another waiter may use the free slot.
    throw;
  }
}

std::optional<std::string> CompilerPool::ask(const CompileRequest& request, const Hash& program,
                                             bool needs_new_server) {
  const auto server = acquire(program, needs_new_server);
  std::optional<std::string> reply;
  // Even if this thread runs out of memory, others must not wait for the server for ever.
  const auto release = [&](CompilerPool*) {
    const std::lock_guard lock(mutex_);
    server->is_busy = false;
    server->program = program;
    if (!reply) servers_.erase(server);
    released_.notify_one();
  };
  const std::unique_ptr<CompilerPool, decltype(release)> release_later(this, release);
  if (server->process.send(encode(server->program == program ? CompileRequest{request.options} : request)))
    reply = server->process.receive();
  return reply;
}

CompiledKernel CompilerPool::compile(const CompileRequest& request, const Hash& program) {
  std::optional<std::string> answer = ask(request, program, false);
  // The first process may have been killed while it was idle, so its death does not count against this request.
  for (int new_processes = 0; !answer && new_processes < 2; ++new_processes) answer = ask(request, program, true);
  if (!answer) fail(Status::system, "{} died twice while compiling the kernel {}", path_, request.options.kernel);
  auto reply = decode<CompileReply>(*answer);
  if (!reply.error.empty()) throw Error(Status::compile_failed, reply.error);
  return std::move(reply.kernel);
}

}  // namespace heddle::jit
