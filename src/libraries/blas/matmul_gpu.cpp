#include "libraries/blas/matmul_gpu.h"

#include <bit>

#include "libraries/blas/call.h"

namespace heddle::blas {

constinit const nvidia::Description kCublasLt = like_cublas("cublasLt", "hipBLASLt", "cublasLtCreate", nullptr);

namespace {

using Algorithm = MatmulHandle::Algorithm;
using In = const void*;

struct Heuristic {
  Algorithm algorithm;
  size_t workspace_bytes;
  int status;
  float waves;
  int reserved[4];
};

// cuBLASLt's attributes.
enum LayoutAttribute { kOrder = 1, kBatchCount = 5, kBatchStride = 6 };
enum PreferenceAttribute { kMostWorkspace = 1, kAlignmentOfA = 5 };  // Those of B, C and D follow A's.
enum TransformAttribute { kTransformPointerMode = 1 };
enum MatmulAttribute {
  kPointerMode = 2,
  kFirstOperation = 3,
  kSecondOperation = 4,
  kEpilogue = 7,
  kBias = 8,
  kAux = 11,
  kAuxStep = 12,
  kAuxStride = 13,
  kScaleA = 17,
  kScaleB = 18,
  kScaleC = 19,
  kScaleD = 20,
  kAmax = 21,
  kAuxType = 22,
  kScaleAux = 23,
  kBiasType = 26,
  kScaleModeA = 31,
  kScaleModeB = 32,
};
constexpr int kAlphaForEachRow = 4;
constexpr int kOuterVector = 3;

/// The functions that every kind of descriptor has.
struct Kind {
  nvidia::Function<void*, int, In, size_t> set;
  nvidia::Function<void*> destroy;
};

constinit const Kind kLayout{"cublasLtMatrixLayoutSetAttribute", "cublasLtMatrixLayoutDestroy"};
constinit const Kind kProduct{"cublasLtMatmulDescSetAttribute", "cublasLtMatmulDescDestroy"};
constinit const Kind kPreference{"cublasLtMatmulPreferenceSetAttribute", "cublasLtMatmulPreferenceDestroy"};
constinit const Kind kSum{"cublasLtMatrixTransformDescSetAttribute", "cublasLtMatrixTransformDescDestroy"};
constinit const nvidia::Function<void**, int, uint64_t, uint64_t, int64_t> kCreateLayout{"cublasLtMatrixLayoutCreate"};
constinit const nvidia::Function<void**, int, int> kCreateProduct{"cublasLtMatmulDescCreate"};
constinit const nvidia::Function<void**> kCreatePreference{"cublasLtMatmulPreferenceCreate"};
constinit const nvidia::Function<void**, int> kCreateSum{"cublasLtMatrixTransformDescCreate"};
constinit const nvidia::Function<In, In, In, In, In, In, int, Heuristic*, int*> kChoose{
    "cublasLtMatmulAlgoGetHeuristic"};
constinit const nvidia::Function<In, In, In, In, In, In, In, In, In, void*, In, const Algorithm*, void*, size_t, void*>
    kMatmul{"cublasLtMatmul"};
constinit const nvidia::Function<In, In, In, In, In, In, In, void*, In, void*> kTransform{"cublasLtMatrixTransform"};

/// One of cuBLASLt's descriptors. They live on the host, and are needed only during a call.
class Descriptor {
 public:
  template <class... Parameters>
  Descriptor(nvidia::Library& library, const Kind& kind, const nvidia::Function<void**, Parameters...>& create,
             std::type_identity_t<Parameters>... arguments)
      : library_(library), kind_(kind) {
    library.call(create, &descriptor_, arguments...);
  }
  Descriptor(nvidia::Library& library, const Layout& layout)
      : Descriptor(library, kLayout, kCreateLayout, layout.type, layout.rows, layout.columns, layout.step) {
    if (layout.is_row_major) set(kOrder, 1);
    if (layout.count == 1) return;
    set(kBatchCount, layout.count);
    set(kBatchStride, layout.stride);
  }
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() { library_.attempt(kind_.destroy, descriptor_); }

  void set(int attribute, auto value) { library_.call(kind_.set, descriptor_, attribute, &value, sizeof value); }
  operator In() const { return descriptor_; }

 private:
  nvidia::Library& library_;
  const Kind& kind_;
  void* descriptor_ = nullptr;
};

bool is_fp8(hipDataType type) { return type == HIP_R_8F_E4M3 || type == HIP_R_8F_E5M2; }
bool is_fnuz(hipDataType type) { return type == HIP_R_8F_E4M3_FNUZ || type == HIP_R_8F_E5M2_FNUZ; }

int epilogue_of(const Matmul& product) {
  constexpr int kOfActivation[] = {0, 2, 32, 0, 0, 64}, kOfBias[] = {0, 4, 16, 256, 512}, kOfAux = 128;
  const int flags =
      kOfActivation[int(product.activation)] | kOfBias[int(product.bias)] | (product.has_aux ? kOfAux : 0);
  return std::max(flags, 1);
}

/// False for what cuBLASLt lacks, and for what it would accept with another meaning. Its heuristic tells the rest.
bool may_be_supported(const Matmul& product, const MatmulPointers& pointers) {
  const Activation activation = product.activation;
  // cuBLASLt's auxiliary matrix for ReLU is a mask of bits.
  if (activation == Activation::swish || activation == Activation::clamp) return false;
  if (activation == Activation::relu && product.has_aux) return false;
  for (const Layout& layout : {product.a, product.b, product.c, product.d}) {
    if (is_fnuz(layout.type) || layout.line_length() == 0 || layout.lines() == 0) return false;
  }
  const bool has_epilogue = epilogue_of(product) != 1;
  if (product.d.is_row_major && (has_epilogue || product.has_alpha_for_each_row)) return false;
  if (!is_fp8(product.c.type) && pointers.scale_c != nullptr) return false;
  if (!is_fp8(product.d.type) && (pointers.scale_d != nullptr || pointers.amax != nullptr)) return false;
  if (product.has_aux && !is_fp8(product.aux.type) && pointers.scale_aux != nullptr) return false;
  if (is_fp8(product.a.type)) return true;
  return pointers.scale_a == nullptr && pointers.scale_b == nullptr &&
         (product.bias == Bias::none || product.bias_type == product.d.type) &&
         (!product.has_aux || product.aux.type == product.d.type) && (!has_epilogue || product.a.type != HIP_R_8I);
}

struct Descriptors {
  Descriptors(nvidia::Library& library, const Matmul& settings, const MatmulPointers& pointers)
      : product(library, kProduct, kCreateProduct, to_cublas(settings.compute), settings.scalar_type),
        a(library, settings.a),
        b(library, settings.b),
        c(library, settings.c),
        d(library, settings.d) {
    product.set(kPointerMode, settings.has_alpha_for_each_row ? kAlphaForEachRow : int(settings.pointer_mode));
    product.set(kFirstOperation, int(settings.first != Operation::none));
    product.set(kSecondOperation, int(settings.second != Operation::none));
    product.set(kEpilogue, epilogue_of(settings));
    const std::pair<int, In> optional[] = {{kScaleA, pointers.scale_a},
                                           {kScaleB, pointers.scale_b},
                                           {kScaleC, pointers.scale_c},
                                           {kScaleD, pointers.scale_d},
                                           {kAmax, pointers.amax}};
    for (const auto& [attribute, pointer] : optional) {
      if (pointer != nullptr) product.set(attribute, pointer);
    }
    if (settings.has_scale_for_each_row) product.set(kScaleModeA, kOuterVector);
    if (settings.has_scale_for_each_column) product.set(kScaleModeB, kOuterVector);
    const bool names_types = is_fp8(settings.a.type);
    if (settings.bias != Bias::none) {
      product.set(kBias, pointers.bias);
      if (names_types) product.set(kBiasType, settings.bias_type);
    }
    if (!settings.has_aux) return;
    product.set(kAux, pointers.aux);
    product.set(kAuxStep, settings.aux.step);
    product.set(kAuxStride, settings.aux.stride);
    if (names_types) product.set(kAuxType, settings.aux.type);
    if (pointers.scale_aux != nullptr) product.set(kScaleAux, pointers.scale_aux);
  }

  Descriptor product, a, b, c, d;
};

/// The largest power of two, up to 256, that divides the address of every item.
uint64_t alignment_of(const void* address, const Layout& layout = {}) {
  const uint64_t stride = layout.count > 1 ? layout.stride * size_of(layout.type) : 0;
  return uint64_t{1} << std::countr_zero(reinterpret_cast<uintptr_t>(address) | stride | 256);
}

std::optional<Algorithm> ask_for_algorithm(nvidia::Handle& cublas, const MatmulHandle::Problem& problem,
                                           const MatmulPointers& pointers) {
  const auto& [device, product, facts] = problem;
  try {
    const Descriptors descriptors(cublas.library(), product, pointers);
    Descriptor preference(cublas.library(), kPreference, kCreatePreference);
    for (int matrix = 0; matrix < 4; ++matrix) preference.set(kAlignmentOfA + matrix, uint32_t(facts[matrix]));
    preference.set(kMostWorkspace, facts[4]);
    Heuristic result{};
    int found = 0;
    cublas.call(kChoose, descriptors.product, descriptors.a, descriptors.b, descriptors.c, descriptors.d, preference, 1,
                &result, &found);
    if (found != 0 && result.status == 0) return result.algorithm;
  } catch (const Error& error) {
    if (error.status() != Status::not_supported && error.status() != Status::invalid_value) throw;
  }
  return {};
}

std::optional<Algorithm> choose_algorithm(MatmulHandle& handle, Device& gpu, const Matmul& product,
                                          const MatmulPointers& pointers) {
  constexpr size_t kMostRemembered = 4096;
  uint64_t extras = std::min(alignment_of(pointers.bias), alignment_of(pointers.aux));
  for (const In pointer :
       {pointers.scale_a, pointers.scale_b, pointers.scale_c, pointers.scale_d, pointers.scale_aux, In(pointers.amax)})
    extras = 2 * extras + (pointer != nullptr);
  const MatmulHandle::Problem problem{
      &gpu,
      product,
      {alignment_of(pointers.a, product.a), alignment_of(pointers.b, product.b), alignment_of(pointers.c, product.c),
       alignment_of(pointers.d, product.d), pointers.workspace_bytes, extras}};
  const std::lock_guard lock(handle.mutex);
  if (const auto known = handle.algorithms.find(problem); known != handle.algorithms.end()) return known->second;
  if (handle.algorithms.size() == kMostRemembered) handle.algorithms.clear();
  const std::shared_ptr<nvidia::Handle> cublas = handle.nvidia_handle(kCublasLt, gpu);
  std::optional<Algorithm> algorithm;
  nvidia::with_context(gpu, [&] { algorithm = ask_for_algorithm(*cublas, problem, pointers); });
  return handle.algorithms[problem] = algorithm;
}

}  // namespace

void multiply_on_gpu(Routine& routine, MatmulHandle& handle, Matmul product, const MatmulPointers& given,
                     MatmulOperands operands, bool uses_c) {
  MatmulPointers pointers = given;
  if (!uses_c) {
    // cuBLASLt still looks at C's type, which may not be an 8-bit one.
    pointers.scale_c = nullptr;
    pointers.c = is_fp8(product.d.type) ? nullptr : pointers.d;
    if (is_fp8(product.d.type)) product.c.type = product.bias_type == HIP_R_16F ? HIP_R_16F : HIP_R_16BF;
  }
  if (pointers.workspace == nullptr || alignment_of(pointers.workspace) != 256) pointers.workspace_bytes = 0;
  need(pointers.workspace_bytes == 0 || fits(pointers.workspace, int64_t(pointers.workspace_bytes), {}, 1),
       Cause::invalid_pointer);
  if (!may_be_supported(product, pointers)) return;
  const std::optional<Algorithm> algorithm = choose_algorithm(handle, routine.device(), product, pointers);
  if (!algorithm) return;
  // Only the scalars may have been copied, so a GPU's body can use the program's other pointers as they are.
  routine.on_gpu(kCublasLt, [product, pointers, algorithm, alpha = operands.alpha, beta = operands.beta](
                                const Run& run, nvidia::Handle& cublas) {
    const Descriptors of(cublas.library(), product, pointers);
    cublas.call(kMatmul, of.product, run(alpha), pointers.a, of.a, pointers.b, of.b, run(beta), pointers.c, of.c,
                pointers.d, of.d, &*algorithm, pointers.workspace_bytes != 0 ? pointers.workspace : nullptr,
                pointers.workspace_bytes, run.stream());
  });
}

void transform_on_gpu(Routine& routine, const Transform& sum, const TransformOperands& operands) {
  const hipDataType type = sum.c.type;
  if (type != sum.scalar_type && (type != HIP_R_16F || sum.scalar_type != HIP_R_32F)) return;
  if (type != HIP_R_32F && type != HIP_R_64F && type != HIP_R_16F) return;
  constexpr uint32_t kAbsent = Operand<void>::kAbsent;
  const bool has_b = operands.b.index != kAbsent;
  if (operands.a.index == kAbsent || sum.a.type != type || (has_b && sum.b.type != type)) return;
  if (!has_b && sum.pointer_mode == PointerMode::device) return;
  routine.on_gpu(kCublasLt, [=](const Run& run, nvidia::Handle& cublas) {
    nvidia::Library& library = cublas.library();
    Descriptor settings(library, kSum, kCreateSum, sum.scalar_type);
    settings.set(kTransformPointerMode, int(sum.pointer_mode));
    const Descriptor a(library, sum.a), b(library, has_b ? sum.b : sum.c), c(library, sum.c);
    const double zero = 0;
    cublas.call(kTransform, settings, run(operands.alpha), run(operands.a), a, has_b ? run(operands.beta) : &zero,
                run(operands.b), has_b ? In(b) : nullptr, run(operands.c), c, run.stream());
  });
}

}  // namespace heddle::blas
