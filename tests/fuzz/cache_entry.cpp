// Fuzzes the reader of the kernel cache's entries.
#include "jit/cache_entry.h"

#include "fuzzer.h"
#include "support/encoding.h"

void heddle::fuzz(std::string_view input) {
  const Hash key = Hash::of("key");
  std::vector<std::string> entries{std::string(input)};
  if (!input.empty()) {
    // No fuzzer would guess a hash, so the input also serves as the code's length and the body, above a good trailer.
    const std::string good = jit::write_entry(key, {});
    const std::string version = good.substr(good.size() - sizeof(uint64_t));
    const std::string body(input.substr(1));
    entries.push_back(body + encode(uint64_t(input[0]), key, Hash::of(body)) + version);
  }
  for (const std::string& entry : entries) {
    CompiledKernel kernel;
    if (!succeeds(Status::invalid_binary, [&] { kernel = jit::read_entry(key, entry); })) continue;
    expect(entry.starts_with(kernel.code), "an entry begins with its code");
    const std::string written = jit::write_entry(key, kernel);
    expect(jit::write_entry(key, jit::read_entry(key, written)) == written, "what was written reads back the same");
    expect(!succeeds(Status::invalid_binary, [&] { jit::read_entry(Hash::of("other"), entry); }),
           "an entry serves one key");
  }
}
