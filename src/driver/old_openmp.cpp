// Clang calls this after an OpenMP loop with a dynamic schedule. LLVM's OpenMP runtimes before version 19 lack it and
// need no such clean-up, so this empty definition lets programs link with them.
extern "C" __attribute__((weak, visibility("hidden"))) void __kmpc_dispatch_deinit(void* /*place*/, int /*thread*/) {}
