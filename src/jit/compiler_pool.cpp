#include "jit/compiler_pool.h"

#include <sys/socket.h>

#include <algorithm>

#include "jit/detached_server.h"
#include "support/encoding.h"
#include "support/error.h"

namespace heddle::jit {
namespace {

constexpr uint64_t kMaxReplyBytes = uint64_t{1} << 31;

/// Nothing comes back if the server has died, or does not speak the protocol.
std::optional<std::string> round_trip(const Descriptor& connection, std::string_view message) {
  const auto send_quietly = [&](const char* rest, size_t left) {
    return send(connection.get(), rest, left, MSG_NOSIGNAL);
  };
  uint64_t length = 0;
  if (!transfer_all(message.data(), message.size(), send_quietly) ||
      !read_all(connection, reinterpret_cast<char*>(&length), sizeof length) || length > kMaxReplyBytes)
    return std::nullopt;
  std::string reply(length, '\0');
  if (!read_all(connection, reply.data(), reply.size())) return std::nullopt;
  return reply;
}

}  // namespace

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
    return servers_.insert(servers_.end(), {start_detached_server(path_)});
  } catch (...) {
    released_.notify_one();  // The place is still free.
    throw;
  }
}

std::optional<std::string> CompilerPool::ask(const CompileRequest& request, const Hash& program,
                                             bool needs_new_server) {
  const auto server = acquire(program, needs_new_server);
  const std::string message = encode(encode(server->program == program ? CompileRequest{request.options} : request));
  std::optional<std::string> reply = round_trip(server->connection, message);
  const std::lock_guard lock(mutex_);
  server->is_busy = false;
  server->program = program;
  if (!reply) servers_.erase(server);
  released_.notify_one();
  return reply;
}

CompiledKernel CompilerPool::compile(const CompileRequest& request, const Hash& program) {
  std::optional<std::string> answer = ask(request, program, false);
  // The first process may have been killed while it was idle, and so says nothing about this request.
  for (int new_processes = 0; !answer && new_processes < 2; ++new_processes) answer = ask(request, program, true);
  if (!answer)
    fail(Status::compile_failed, "{} died twice while compiling the kernel {}", path_, request.options.kernel);
  auto reply = decode<CompileReply>(*answer);
  if (!reply.error.empty()) throw Error(Status::compile_failed, reply.error);
  return std::move(reply.kernel);
}

}  // namespace heddle::jit
