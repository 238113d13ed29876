#include "libraries/solver/gpu.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/queue/queue.h"
#include "libraries/blas/handle.h"

namespace heddle::solver {
namespace {

using namespace libraries;

constexpr nvidia::Description kCusolver{.name = "cusolver",
                                        .user = "a dense solver",
                                        .major_in_cuda12 = 11,
                                        .major_in_cuda13 = 12,
                                        .out_of_memory = 2,
                                        .invalid_value = 3,
                                        .not_supported = 9,
                                        .wrong_architecture = 4,
                                        .create = "cusolverDnCreate",
                                        .set_stream = "cusolverDnSetStream"};

/// The largest matrices that cuSOLVER's batched Jacobi routines take.
constexpr int64_t kLargestForJacobi = 32;

/// Up to this size, the host solves an item of a batch sooner than cuSOLVER can launch its kernels.
constexpr int64_t kLargestForHost = 64;

/// The workspace begins with room for `info`, in case the call has none.
constexpr size_t kInfoBytes = 256;

char letter_of(hipDataType type) { return "SDCZ"[2 * is_complex(type) + is_double(type)]; }
int operation_of(const Problem& p) { return p.trans == 'N' ? 0 : p.trans == 'T' ? 1 : 2; }

template <class... Arguments>
void call(nvidia::Handle& handle, const std::string& name, Arguments... arguments) {
  handle.call(nvidia::Function<Arguments...>(name.c_str()), arguments...);
}

/// Whether one call of a batched Jacobi routine can do all of the problem. Those take no strides.
bool suits_batched_jacobi(const Problem& p) {
  if (p.batch_count == 1 || std::max(p.m, p.n) > kLargestForJacobi || p.strideA != p.lda * p.n) return false;
  if (p.method == Method::syevd) return !p.nev && p.strideW == p.n;
  return p.method == Method::gesvdj && p.jobu == 'A' && p.strideW == std::min(p.m, p.n) && p.strideU == p.ldu * p.m &&
         p.strideV == p.ldv * p.n;
}

bool suits_cusolver(const Problem& p) {
  if (p.A.is_listed || p.has_one_info) return false;
  if (p.batch_count > 1 && std::max(p.m, p.n) <= kLargestForHost) return suits_batched_jacobi(p);
  switch (p.method) {
    using enum Method;
    case getrs:
    case gesv:
    case potrs:
    case posv:
      return p.nrhs != 0;
    case potrf:
    case potri:
    case sytrf:
      return true;
    case sytrd:
    case orgtr:
      return p.n > 1;
    case getrf:
    case geqrf:
    case gesvdj:
      return p.m != 0;
    case orgqr:
    case ormqr:
    case orgbr:
      return p.m != 0 && p.k != 0;
    case ormtr:
      return p.m != 0 && order_of_q(p) > 1;
    case gebrd:
    case gesvd:
      return p.m >= p.n && p.n > 1;
    case gels:
      return p.C && p.m >= p.n && p.nrhs != 0;
    case syevd:
    case sygvd:
      return !p.C;
    default:
      return false;
  }
}

/// Makes cuSOLVER's calls for one item. With no workspace, it only asks how much they need.
class Cusolver {
 public:
  Cusolver(nvidia::Handle& handle, const Problem& item, char* workspace)
      : handle_(handle),
        p(item),
        work_(workspace != nullptr ? workspace + kInfoBytes : nullptr),
        spare_info_(workspace) {}

  /// Returns the bytes of workspace that the calls need.
  size_t run() {
    if (p.method <= Method::gels) {
      systems();
    } else if (p.method <= Method::ormtr) {
      orthogonal();
    } else {
      spectra();
    }
    return kInfoBytes + needed_bytes_;
  }

 private:
  /// `complex_stem` is for the routines whose name depends on the precision.
  std::string name(const char* stem, const char* complex_stem = nullptr) const {
    return std::string("cusolverDn") + letter_of(p.type) + (complex_stem && is_complex(p.type) ? complex_stem : stem);
  }
  void* info() const { return p.info ? p.info.address : spare_info_; }

  /// Asks for the workspace's size in elements. `after` are the parameters that follow the answer.
  template <class... Before>
  int measure(const std::string& routine, Before... before) {
    return measure_around(routine, [&](const std::string& query, int* size) { call(handle_, query, before..., size); });
  }
  int measure_around(const std::string& routine, const auto& ask) {
    int size = 0;
    ask(routine + "_bufferSize", &size);
    needed_bytes_ = std::max(needed_bytes_, size_t(size) * size_of(p.type));
    return size;
  }

  template <class... Arguments>
  void execute(const std::string& routine, Arguments... arguments) {
    if (work_ != nullptr) call(handle_, routine, arguments...);
  }

  /// The usual form: the routine has the query's parameters, and then the workspace, its size and `info`.
  template <class... Arguments>
  void with_workspace(const std::string& routine, Arguments... arguments) {
    execute(routine, arguments..., work_, measure(routine, arguments...), info());
  }

  /// A Jacobi routine has its parameters, and perhaps the size of the batch, after those.
  template <class... Arguments>
  void jacobi(const std::string& routine, const std::string& family, Arguments... arguments) {
    nvidia::Library& library = handle_.library();
    void* parameters = nullptr;
    library.call(nvidia::Function<void**>(("cusolverDnCreate" + family + "Info").c_str()), &parameters);
    const std::shared_ptr<void> owner(parameters, [&](void* old) {
      library.attempt(nvidia::Function<void*>(("cusolverDnDestroy" + family + "Info").c_str()), old);
    });
    const auto with = [&](auto... last) {
      const int size = measure_around(routine, [&](const std::string& query, int* answer) {
        call(handle_, query, arguments..., answer, parameters, last...);
      });
      execute(routine, arguments..., work_, size, info(), parameters, last...);
    };
    routine.ends_with("Batched") ? with(int(p.batch_count)) : with();
  }

  void factorise(int rows) {
    if (!p.ipiv.is_wide) {
      measure(name("getrf"), rows, n, A, lda);
      return execute(name("getrf"), rows, n, A, lda, work_, ipiv, info());
    }
    size_t bytes = 0, host_bytes = 0;
    void* const defaults = nullptr;
    call(handle_, "cusolverDnXgetrf_bufferSize", defaults, p.m, p.n, p.type, A, p.lda, p.type, &bytes, &host_bytes);
    needed_bytes_ = bytes;
    std::vector<char> on_host(host_bytes);
    execute("cusolverDnXgetrf", defaults, p.m, p.n, p.type, A, p.lda, ipiv, p.type, work_, bytes, on_host.data(),
            host_bytes, info());
  }

  void substitute(void* sides, int64_t step, void* status) {
    if (!p.ipiv.is_wide) return execute(name("getrs"), operation, n, nrhs, A, lda, ipiv, sides, int(step), status);
    execute("cusolverDnXgetrs", static_cast<void*>(nullptr), operation, p.n, p.nrhs, p.type, A, p.lda, ipiv, p.type,
            sides, step, status);
  }

  void systems() {
    switch (p.method) {
      case Method::getrf:
        return factorise(m);
      case Method::getrs:
        return substitute(B, p.ldb, info());
      case Method::gesv:
        factorise(n);
        return p.C ? substitute(C, p.ldc, spare_info_) : substitute(B, p.ldb, spare_info_);
      case Method::potrf:
        return with_workspace(name("potrf"), uplo, n, A, lda);
      case Method::potri:
        return with_workspace(name("potri"), uplo, n, A, lda);
      case Method::posv:
        with_workspace(name("potrf"), uplo, n, A, lda);
        return execute(name("potrs"), uplo, n, nrhs, A, lda, B, ldb, spare_info_);
      case Method::potrs:
        return execute(name("potrs"), uplo, n, nrhs, A, lda, B, ldb, info());
      case Method::sytrf:
        return execute(name("sytrf"), uplo, n, A, lda, ipiv, work_, measure(name("sytrf"), n, A, lda), info());
      default:
        const std::string gels = name("") + letter_of(p.type) + "gels";
        int iterations = 0;
        call(handle_, gels + "_bufferSize", m, n, nrhs, A, lda, B, ldb, C, ldc, work_, &needed_bytes_);
        execute(gels, m, n, nrhs, A, lda, B, ldb, C, ldc, work_, needed_bytes_, &iterations, info());
    }
  }

  void orthogonal() {
    switch (p.method) {
      case Method::geqrf:
        return execute(name("geqrf"), m, n, A, lda, tau, work_, measure(name("geqrf"), m, n, A, lda), info());
      case Method::gebrd:
        return execute(name("gebrd"), m, n, A, lda, W, E, tau, p.taup.address, work_, measure(name("gebrd"), m, n),
                       info());
      case Method::sytrd:
        return with_workspace(name("sytrd", "hetrd"), uplo, n, A, lda, W, E, tau);
      case Method::orgqr:
        return with_workspace(name("orgqr", "ungqr"), m, n, k, A, lda, tau);
      case Method::orgbr:
        return with_workspace(name("orgbr", "ungbr"), int(p.storev == 'R'), m, n, k, A, lda, tau);
      case Method::orgtr:
        return with_workspace(name("orgtr", "ungtr"), uplo, n, A, lda, tau);
      case Method::ormqr:
        return with_workspace(name("ormqr", "unmqr"), side, operation, m, n, k, A, lda, tau, C, ldc);
      default:
        return with_workspace(name("ormtr", "unmtr"), side, uplo, operation, m, n, A, lda, tau, C, ldc);
    }
  }

  void spectra() {
    void *U = p.U.address, *V = p.V.address;
    const int ldu = int(p.ldu), ldv = int(p.ldv), vectors = p.jobz == 'V' || p.jobu != 'N';
    if (p.method == Method::gesvd) {
      // It checks the leading dimensions even of the matrices that it does not use.
      return execute(name("gesvd"), static_cast<signed char>(p.jobu), static_cast<signed char>(p.jobv), m, n, A, lda, W,
                     U, U != nullptr ? ldu : m, V, V != nullptr ? ldv : n, work_, measure(name("gesvd"), m, n),
                     static_cast<void*>(nullptr), info());
    }
    if (p.method == Method::gesvdj) {
      if (suits_batched_jacobi(p))
        return jacobi(name("gesvdjBatched"), "Gesvdj", vectors, m, n, A, lda, W, U, ldu, V, ldv);
      return jacobi(name("gesvdj"), "Gesvdj", vectors, int(p.jobu == 'S'), m, n, A, lda, W, U, ldu, V, ldv);
    }
    if (suits_batched_jacobi(p))
      return jacobi(name("syevjBatched", "heevjBatched"), "Syevj", vectors, uplo, n, A, lda, W);
    if (p.nev)
      return is_double(p.type) ? eigenvalues_in_range(p.vl, p.vu) : eigenvalues_in_range(float(p.vl), float(p.vu));
    if (p.method == Method::syevd) return with_workspace(name("syevd", "heevd"), vectors, uplo, n, A, lda, W);
    with_workspace(name("sygvd", "hegvd"), p.itype, vectors, uplo, n, A, lda, B, ldb, W);
  }

  template <class Real>
  void eigenvalues_in_range(Real vl, Real vu) {
    const int range = p.range == 'A' ? 1001 : p.range == 'I' ? 1002 : 1003, vectors = p.jobz == 'V';
    const int il = int(p.il), iu = int(p.iu);
    if (p.method == Method::syevd)
      return with_workspace(name("syevdx", "heevdx"), vectors, range, uplo, n, A, lda, vl, vu, il, iu, p.nev.address,
                            W);
    with_workspace(name("sygvdx", "hegvdx"), p.itype, vectors, range, uplo, n, A, lda, B, ldb, vl, vu, il, iu,
                   p.nev.address, W);
  }

  nvidia::Handle& handle_;
  const Problem& p;
  void *const work_, *const spare_info_;
  size_t needed_bytes_ = 0;

  // The arguments, as cuSOLVER takes them.
  const int m = int(p.m), n = int(p.n), k = int(p.k), nrhs = int(p.nrhs);
  const int lda = int(p.lda), ldb = int(p.ldb), ldc = int(p.ldc);
  const int uplo = p.uplo == 'U', side = p.side == 'R', operation = operation_of(p);
  void *const A = p.A.address, *const B = p.B.address, *const C = p.C.address, *const W = p.W.address;
  void *const E = p.E.address, *const tau = p.tau.address, *const ipiv = p.ipiv.address;
};

/// cuBLAS has LU routines for square matrices that are given as arrays of pointers.
bool suits_cublas(const Problem& p) {
  if (!p.A.is_listed || p.info.is_wide || p.ipiv.is_wide || p.batch_count > INT_MAX) return false;
  if (p.ipiv && p.strideP != p.n) return false;
  return (p.method == Method::getrf && p.m == p.n) || (p.method == Method::getrs && p.nrhs != 0) ||
         (p.method == Method::getri && p.C);
}

void run_cublas(nvidia::Handle& cublas, const Problem& p) {
  const std::string prefix = std::string("cublas") + letter_of(p.type);
  const int n = int(p.n), lda = int(p.lda), count = int(p.batch_count);
  void *A = p.A.address, *ipiv = p.ipiv.address;
  if (p.method == Method::getrf) return call(cublas, prefix + "getrfBatched", n, A, lda, ipiv, p.info.address, count);
  if (p.method == Method::getri)
    return call(cublas, prefix + "getriBatched", n, A, lda, ipiv, p.C.address, int(p.ldc), p.info.address, count);
  int bad_argument = 0;
  call(cublas, prefix + "getrsBatched", operation_of(p), n, int(p.nrhs), A, lda, ipiv, p.B.address, int(p.ldb),
       &bad_argument, count);
}

/// Writes the parts of the outputs that cuSOLVER does not.
void prepare_outputs(Queue& queue, const Problem& p) {
  const auto clear = [&](const Array& array, size_t element_bytes) {
    if (array) queue.submit({make_fill(Location::linear(array.address), {element_bytes * p.batch_count}, {"\0", 1})});
  };
  if (p.info.is_wide) clear(p.info, sizeof(int64_t));
  clear(p.residual, size_of(real_type_of(p.type)));
  clear(p.n_sweeps, sizeof(int));
  if (p.method != Method::gesv || !p.C) return;
  const size_t bytes = size_of(p.type);
  queue.submit({make_copy(Location::pitched(p.C.address, p.ldc * bytes), Location::pitched(p.B.address, p.ldb * bytes),
                          {p.n * bytes, size_t(p.nrhs)})});
}

}  // namespace

void use_gpu(Context& context, Routine& routine, const Problem& problem, const std::shared_ptr<const Batch>& batch) {
  // Many of cuSOLVER's routines wait for the stream or allocate memory, and so cannot be captured.
  if (problem.n == 0 || routine.is_captured()) return;
  if (suits_cublas(problem))
    return routine.on_gpu(blas::kCublas,
                          [batch](const Run& run, nvidia::Handle& cublas) { run_cublas(cublas, batch->item(run, 0)); });
  if (!suits_cusolver(problem)) return;

  const std::shared_ptr<nvidia::Handle> handle = context.nvidia_handle(kCusolver, routine.device());
  size_t bytes = 0;
  try {
    nvidia::with_context(routine.device(), [&] {
      const auto reservation = handle->bind(nullptr);
      bytes = Cusolver(*handle, problem, nullptr).run();
    });
  } catch (const Error& error) {
    // The arguments are valid, so this is a size beyond cuSOLVER's limits.
    if (error.status() == Status::invalid_value || error.status() == Status::not_supported) return;
    throw;
  }
  const auto workspace = routine.uses(context.workspace(routine.queue(), bytes), bytes);
  routine.on_gpu(kCusolver, [batch, workspace](const Run& run, nvidia::Handle& cusolver) {
    const int64_t calls = suits_batched_jacobi(batch->problem) ? 1 : batch->problem.batch_count;
    for (int64_t index = 0; index < calls; ++index)
      Cusolver(cusolver, batch->item(run, index), run.as<char>(workspace)).run();
  });
  prepare_outputs(routine.queue(), problem);
}

}  // namespace heddle::solver
