// Clang calls this after a loop with a dynamic schedule. LLVM's OpenMP runtimes before 19 lack it, and need nothing
// done.
extern "C" __attribute__((weak, visibility("hidden"))) void __kmpc_dispatch_deinit(void* /*place*/, int /*thread*/) {}
