#include "driver/pipe.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "support/error.h"

namespace heddle::driver {
namespace {

void close_once(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

}  // namespace

Pipe::Pipe() {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) fail(Status::system, "cannot make a pipe: {}", std::strerror(errno));
  read_end_ = ends[0];
  write_end_ = ends[1];
}

Pipe::~Pipe() {
  close_once(read_end_);
  close_once(write_end_);
}

std::string Pipe::path() const { return format("/proc/self/fd/{}", read_end_); }

void Pipe::send(std::string_view bytes) {
  close_once(read_end_);
  struct sigaction ignore = {};
  struct sigaction previous = {};
  ignore.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &ignore, &previous);
  for (ssize_t written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    written = write(write_end_, bytes.data(), bytes.size());
    if (written < 0) break;
  }
  sigaction(SIGPIPE, &previous, nullptr);
  if (bytes.empty()) close_once(write_end_);
}

}  // namespace heddle::driver
