// Fuzzes the reader of containers.
#include "support/container.h"

#include "fuzzer.h"
#include "support/encoding.h"

void heddle::fuzz(std::string_view input) {
  // No fuzzer would guess a hash, so the input also serves as the body under a good header of each version.
  const auto wrapped = [&](uint64_t version) {
    return "HEDDLEDC" + encode(version, uint64_t{input.size()}, Hash::of(input)) + std::string(input);
  };
  for (const std::string& bytes : {std::string(input), wrapped(1), wrapped(2)}) {
    std::vector<ModuleImage> modules;
    if (!succeeds(Status::invalid_binary, [&] { modules = read_container(bytes); })) continue;
    expect(container_at(bytes.data()).size() <= bytes.size(), "a container lies within its bytes");
    const std::string written = write_container(modules);
    expect(write_container(read_container(written)) == written, "what was written reads back the same");
  }
}
