#include "jit/cache_key.h"

#include <cpuid.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <cstring>

#include "support/descriptor.h"
#include "support/encoding.h"
#include "support/error.h"

namespace heddle::jit {
namespace {

/// The model, the instruction sets, and the registers that the operating system saves.
Hash processor_identity() {
  constexpr unsigned kLeaves[][2] = {{0, 0}, {1, 0}, {7, 0}, {7, 1}, {0xd, 0}, {0x80000001, 0}};
  std::string words;
  for (const auto& [leaf, subleaf] : kLeaves) {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    __get_cpuid_count(leaf, subleaf, &eax, &ebx, &ecx, &edx);
    if (leaf == 1) ebx = 0;  // EBX holds the APIC id, which differs between cores.
    words += encode(eax, ebx, ecx, edx);
  }
  return Hash::of(words);
}

}  // namespace

std::string file_identity(const std::string& path) {
  const Descriptor file = Descriptor::open(path.c_str(), O_RDONLY);
  // Fail on a transient shortage. An empty identity would be shared with any other installation that hit one.
  if (!file && (errno == EMFILE || errno == ENFILE || errno == ENOMEM))
    fail(Status::system, "cannot read {}: {}", path, std::strerror(errno));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) return {};
  std::string first_page(4096, '\0');
  read_all(file, first_page.data(), first_page.size());
  return encode(status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, first_page);
}

Hash installation_identity(const std::string& prefix) {
  std::string files;
  for (const char* name : {"/bin/heddle-kernelc", "/lib/heddle/cpu.bc", "/lib/heddle/cuda.bc"})
    files += file_identity(prefix + name);
  return Hash::of(files);
}

Hash cache_key(const Hash& installation, const CompileOptions& options,
               const std::vector<const ModuleImage*>& modules) {
  Encoder key;
  key(installation, options);
  for (const ModuleImage* module : modules) key(module->digest);
  if (options.target == Target::cpu) {
    static const Hash processor = processor_identity();
    key(processor);
  }
  return Hash::of(key.take());
}

}  // namespace heddle::jit
