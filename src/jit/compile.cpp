#include "jit/compile.h"

#include <pthread.h>

#include <algorithm>
#include <chrono>

#include "jit/cache.h"
#include "jit/cache_key.h"
#include "jit/compiler_pool.h"
#include "jit/shared_object.h"
#include "support/encoding.h"
#include "support/prefix.h"
#include "support/settings.h"

namespace heddle::jit {
namespace {

constexpr unsigned kMaxCompilers = 8;

// Pools are never destroyed, because static destructors may launch kernels.
CompilerPool* new_pool() {
  return new CompilerPool(install_prefix() + "/bin/heddle-kernelc", std::min(settings().threads, kMaxCompilers));
}

CompilerPool& compilers() {
  static CompilerPool* pool = nullptr;
  static std::once_flag once;
  std::call_once(once, [] {
    pool = new_pool();
    pthread_atfork([] { pool->before_fork(); }, [] { pool->after_fork_in_parent(); },
                   [] {
                     pool->after_fork_in_child();
                     pool = new_pool();
                   });
  });
  return *pool;
}

CompiledKernel run_compiler(const CompileOptions& options, const std::vector<const ModuleImage*>& modules) {
  CompileRequest request{options};
  Encoder digests;
  for (const ModuleImage* module : modules) {
    request.modules.push_back(module->bitcode);
    digests(module->digest);
  }
  return compilers().compile(request, Hash::of(digests.take()));
}

Hash key_of(const CompileOptions& options, const std::vector<const ModuleImage*>& modules) {
  static const Hash installation = installation_identity(install_prefix());
  return cache_key(installation, options, modules);
}

}  // namespace

Cache user_cache() { return Cache(settings().cache_folder, settings().cache_bytes); }

bool is_cached(const CompileOptions& options, const std::vector<const ModuleImage*>& modules) {
  return access(user_cache().path(key_of(options, modules)).c_str(), R_OK) == 0;
}

Compilation compile(const CompileOptions& options, const std::vector<const ModuleImage*>& modules) {
  const auto start = std::chrono::steady_clock::now();
  const Cache cache = user_cache();
  const Hash key = key_of(options, modules);

  Compilation result{.was_cached = true};
  bool is_stored = true;
  std::optional<CompiledKernel> kernel = cache.find(key);
  if (!kernel) {
    const Cache::Claim claim = cache.claim(key);
    kernel = cache.find(key);  // Whoever held the claim may have stored it.
    if (!kernel) {
      kernel = run_compiler(options, modules);
      is_stored = cache.store(key, *kernel);
      result.was_cached = false;
    }
  }
  result.kernel = std::move(*kernel);
  if (options.target == Target::cpu)
    result.library =
        load_shared_object(is_stored ? cache.trusted_path(key) : "", std::exchange(result.kernel.code, {}));
  result.milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace heddle::jit
