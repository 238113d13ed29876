// A stand-in for cuBLAS that shows which version ran. Its only routine writes VERSION, such as 1208 for 12.8.
#include <cstddef>
#include <cstdint>
#include <deque>

namespace {

struct Handle {
  void* stream = nullptr;
};

}  // namespace

extern "C" {

int cuCtxGetCurrent(void** context);
int cuMemsetD32Async(void* to, uint32_t value, size_t count, void* stream);

extern const int fake_version = VERSION;

int cublasGetProperty(int which, int* value) {
  *value = which == 0 ? VERSION / 100 : VERSION % 100;
  return 0;
}

int cublasCreate_v2(Handle** handle) {
  static std::deque<Handle> handles;
  void* context = nullptr;
  cuCtxGetCurrent(&context);
  *handle = &handles.emplace_back();
  return context == nullptr;
}

int cublasSetStream_v2(Handle* handle, void* stream) {
  handle->stream = stream;
  return 0;
}

int cublasSetWorkspace_v2(Handle*, void*, size_t) { return 0; }
int cublasSetPointerMode_v2(Handle*, int) { return 0; }
int cublasSetMathMode(Handle*, int) { return 0; }
int cublasSetAtomicsMode(Handle*, int) { return 0; }

int cublasSscal_v2_64(Handle* handle, int64_t count, const float*, float* vector, int64_t) {
  return cuMemsetD32Async(vector, VERSION, count, handle->stream);
}
}
