// A helper for tests of memory and events that processes share.
#pragma once

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness.h"

namespace conformance {

/// Starts this program again as a second process, which runs one disabled test. Its standard input is a socket that
/// carries messages both ways.
class Guest {
 public:
  explicit Guest(const std::string& test) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) throw std::runtime_error("no socket");
    const std::string filter = "--gtest_filter=" + test;
    const char* const command[] = {"/proc/self/exe", filter.c_str(), "--gtest_also_run_disabled_tests",
                                   "--gtest_brief=1", nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    EXPECT_EQ(posix_spawn(&process_, command[0], &actions, nullptr, const_cast<char**>(command), environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    socket_ = ends[0];
  }
  Guest(const Guest&) = delete;
  ~Guest() { close(socket_); }

  void send(const auto& message) const { EXPECT_EQ(write(socket_, &message, sizeof message), ssize_t{sizeof message}); }

  void expect_byte() const {
    char byte = 0;
    EXPECT_EQ(read(socket_, &byte, 1), 1);
  }

  void expect_to_pass() const {
    int status = -1;
    waitpid(process_, &status, 0);
    EXPECT_EQ(status, 0);
  }

 private:
  pid_t process_ = 0;
  int socket_ = -1;
};

}  // namespace conformance
