// A stand-in for heddle-kernelc that speaks its protocol. The requested kernel's name selects the behaviour, and a
// successful answer holds the process id in place of code.
#include <unistd.h>

#include <iostream>

#include "abi/compile_request.h"
#include "support/encoding.h"

int main() {
  uint64_t length = 0;
  while (std::cin.read(reinterpret_cast<char*>(&length), sizeof length)) {
    std::string message(length, '\0');
    std::cin.read(message.data(), static_cast<std::streamsize>(length));
    const auto request = heddle::decode<heddle::CompileRequest>(message);
    const std::string& kernel = request.options.kernel;
    if (kernel == "fatal") return 1;
    heddle::CompileReply reply;
    reply.kernel.code = std::to_string(getpid());
    if (kernel == "count") reply.kernel.code = std::to_string(request.modules.size());
    if (kernel == "refused") reply.error = "refused: no such construct";
    if (kernel == "last") close(STDIN_FILENO);
    std::cout << heddle::encode(heddle::encode(reply)) << std::flush;
  }
}
