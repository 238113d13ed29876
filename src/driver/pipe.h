// The pipe through which the driver sends device code to the host pass.
#pragma once

#include <string>
#include <string_view>

namespace heddle::driver {

/// Carries one message to a child process. If this process dies, the child sees the end of its input. With a named
/// pipe, it could wait for ever.
class Pipe {
 public:
  Pipe();
  ~Pipe();
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  /// The path of the read end, for Redirections::input.
  std::string path() const;

  /// Writes the message and closes the pipe. If the child exits or a signal arrives first, this gives up and leaves the
  /// pipe open, so the child cannot mistake a partial message for a whole one.
  void send(std::string_view bytes);

 private:
  int read_end_ = -1;
  int write_end_ = -1;
};

}  // namespace heddle::driver
