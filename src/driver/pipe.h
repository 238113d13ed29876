#pragma once

#include <string>
#include <string_view>

namespace heddle::driver {

/// Carries one message to a child process. If this process dies, the child sees the end of its input and is not left
/// waiting, as it would be on a named pipe.
class Pipe {
 public:
  Pipe();
  ~Pipe();
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  /// For Redirections::input.
  std::string path() const;

  /// Waits until the child has taken the bytes. Gives up if the child ends or a signal arrives, and then the child
  /// never sees the end of its input, so it cannot mistake a part for the whole.
  void send(std::string_view bytes);

 private:
  int read_end_ = -1;
  int write_end_ = -1;
};

}  // namespace heddle::driver
