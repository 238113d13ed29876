#include "jit/compile.h"

#include <pthread.h>

#include <algorithm>
#include <chrono>

#include "jit/background_compiler.h"
#include "jit/cache.h"
#include "jit/cache_key.h"
#include "jit/compiler_pool.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/prefix.h"
#include "support/settings.h"

namespace heddle::jit {
namespace {

constexpr unsigned kMaxCompilers = 8;

std::string compiler_path() { return install_prefix() + "/bin/heddle-kernelc"; }

// Pools are never destroyed, because static destructors may launch kernels.
CompilerPool* new_pool() { return new CompilerPool(compiler_path(), std::min(settings().threads, kMaxCompilers)); }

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

BackgroundCompiler& background_compiler() {
  static BackgroundCompiler* const compiler = [] {
    pthread_atfork([] { background_compiler().before_fork(); }, [] { background_compiler().after_fork_in_parent(); },
                   [] { background_compiler().after_fork_in_child(); });
    return new BackgroundCompiler(compiler_path());
  }();
  return *compiler;
}

CompileRequest request_for(const CompileOptions& options, const std::vector<const ModuleImage*>& modules) {
  CompileRequest request{options};
  for (const ModuleImage* module : modules) request.modules.push_back(module->bitcode);
  return request;
}

Hash program_of(const std::vector<const ModuleImage*>& modules) {
  Encoder digests;
  for (const ModuleImage* module : modules) digests(module->digest);
  return Hash::of(digests.take());
}

/// `path` is the kernel's entry in the cache, or empty.
Compilation load(CompiledKernel kernel, Target target, const std::string& path) {
  Compilation result{std::move(kernel)};
  // A shared object contains the names of the functions that it imports, so searching its bytes is enough.
  result.may_print = target == Target::cpu && result.kernel.code.find("heddle_cpu_print") != std::string::npos;
  if (target == Target::cpu) result.library = load_shared_object(path, std::exchange(result.kernel.code, {}));
  return result;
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

  bool was_cached = true;
  bool is_stored = true;
  std::optional<CompiledKernel> kernel = cache.find(key);
  if (!kernel) {
    const Cache::Claim claim = cache.claim(key);
    kernel = cache.find(key);  // Whoever held the claim may have stored it.
    if (!kernel) {
      kernel = compilers().compile(request_for(options, modules), program_of(modules));
      is_stored = cache.store(key, *kernel);
      was_cached = false;
    }
  }
  const bool needs_path = is_stored && options.target == Target::cpu;
  Compilation result = load(std::move(*kernel), options.target, needs_path ? cache.trusted_path(key) : "");
  result.was_cached = was_cached;
  result.milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  return result;
}

void compile_in_background(const CompileOptions& options, const std::vector<const ModuleImage*>& modules,
                           std::function<void(Compilation)> receiver) {
  const Hash key = key_of(options, modules);
  auto deliver = [key, target = options.target, receiver = std::move(receiver)](CompiledKernel kernel) {
    const Cache cache = user_cache();
    receiver(load(std::move(kernel), target, cache.find(key) ? cache.trusted_path(key) : ""));
  };
  try {
    background_compiler().request({request_for(options, modules), key, settings().cache_folder, settings().cache_bytes},
                                  program_of(modules), std::move(deliver));
  } catch (const Error& error) {
    if (error.status() != Status::system) throw;
  }
}

}  // namespace heddle::jit
