// Routines on vectors.
#include "libraries/blas/call.h"

namespace heddle::blas {
namespace {

using enum Use;

/// cuBLAS's Ex routines take 16-bit vectors only with sums in float.
bool is_16_bit(hipDataType type) { return type == HIP_R_16F || type == HIP_R_16BF; }
bool has_16_bit_vectors(const Call& call, Array x, Array y) {
  return is_16_bit(x.type) && y.type == x.type && !is_double(call.precision());
}

/// A 16-bit scalar on the host, widened to the float that cuBLAS takes. Any other is returned as it is.
Scalar widen(const Call& call, Scalar scalar, float& storage) {
  if (!call.has_host_scalars() || scalar.address == nullptr || !is_16_bit(scalar.type)) return scalar;
  storage = load_as<float>(scalar.address, scalar.type);
  return {&storage, HIP_R_32F};
}

/// The length that a reduction reads. With an increment that is not positive, the result is 0.
int64_t reduced_length(Call& call, int64_t n, Array x) { return call.length(x.step > 0 ? n : 0); }

void find_index(Call& call, int64_t n, Array vector, Scalar index, const Functions& narrow,
                const CublasFunction& wide) {
  n = reduced_length(call, n, vector);
  const Slot x = call.vector(read, vector, n), result = call.result(index, Element::exact);
  call.on_cpu(n, [=, &narrow](Item& item) {
    const int found = n == 0 ? 0 : item.call<int>(narrow.fortran, n, x, x.step());
    convert(item.at(result), index.type, &found, HIP_R_32I, 1);
  });
  if (index.type == HIP_R_64I) {
    call.on_gpu(wide, [=](const Cublas& run) { run(n, x, x.step(), result); });
  } else {
    call.on_gpu(narrow.cublas, [=](const Cublas& run) { run(int(n), x, int(vector.step), result); });
  }
  call.submit();
}

void measure(Call& call, int64_t n, Array vector, Scalar place, const Functions& functions) {
  n = reduced_length(call, n, vector);
  const Slot x = call.vector(read, vector, n), result = call.result(place, Element::real);
  call.on_cpu(n, [=, &functions](Item& item) {
    if (is_double(item.precision())) {
      *item.at<double>(result) = n == 0 ? 0 : item.call<double>(functions.fortran, n, x, x.step());
    } else {
      *item.at<float>(result) = n == 0 ? 0 : item.call<float>(functions.fortran, n, x, x.step());
    }
  });
  static constinit const CublasFunction kMixedNorm{"Nrm2Ex_64"};
  if (call.is_plain()) {
    call.on_gpu(functions.cublas, [=](const Cublas& run) { run(n, x, x.step(), result); });
  } else if (has_16_bit_vectors(call, vector, {nullptr, place.type})) {  // Only the norm has an Ex form.
    call.on_gpu(kMixedNorm,
                [=](const Cublas& run) { run(n, x, vector.type, x.step(), result, place.type, HIP_R_32F); });
  }
  call.submit();
}

// Compilers disagree on how Fortran returns a complex number, so those go through the C interface.
[[clang::no_sanitize("function")]] void complex_dot(void* function, int n, void* x, int incx, void* y, int incy,
                                                    void* result) {
  reinterpret_cast<void (*)(int, void*, int, void*, int, void*)>(function)(n, x, incx, y, incy, result);
}

void inner_product(Call& call, int64_t n, Array first, Array second, Scalar place, const Functions& functions,
                   const CublasFunction& mixed) {
  n = call.length(n);
  const Slot x = call.vector(read, first, n), y = call.vector(read, second, n);
  const Slot result = call.result(place, Element::number);
  call.on_cpu(n, [=, &functions](Item& item) {
    if (is_complex(item.precision())) {
      return complex_dot(functions.fortran.in(item.precision()), Item::pass(n), item.at(x), item.pass(x.step()),
                         item.at(y), item.pass(y.step()), item.at(result));
    }
    // Floats are summed in double. A GPU sums in a tree, which is far more accurate than one long sum in float.
    static constinit const openblas::Symbol kFloats{"dsdot_"};
    const auto& function = is_double(item.precision()) ? functions.fortran : kFloats;
    const auto sum = item.call<double>(function, n, x, x.step(), y, y.step());
    convert(item.at(result), item.precision(), &sum, HIP_R_64F, 1);
  });
  if (call.is_plain()) {
    call.on_gpu(functions.cublas, [=](const Cublas& run) { run(n, x, x.step(), y, y.step(), result); });
  } else if (has_16_bit_vectors(call, first, second) && place.type == first.type) {
    call.on_gpu(mixed, [=, type = first.type](const Cublas& run) {
      run(n, x, type, x.step(), y, type, y.step(), result, type, HIP_R_32F);
    });
  }
  call.submit();
}

/// One item of a batch whose scalars are on the host.
Scalar item_of(const Call& call, Array batch, int64_t item) {
  need(batch.address != nullptr, Cause::invalid_pointer);
  if (call.batching() == Batching::listed) return {static_cast<const void* const*>(batch.address)[item], batch.type};
  return {static_cast<const char*>(batch.address) + item * batch.stride * int64_t(size_of(batch.type)), batch.type};
}

/// An operand of rotg or rotmg.
struct Parameter {
  Array array;
  Use use;
  Element element = Element::number;
  int64_t length = 1;
};

/// Some releases of OpenBLAS get the complex rotg wrong.
template <class T>
void make_complex_rotation(T& a, T b, Real<T>& cosine, T& sine) {
  const Real<T> size = std::abs(a), norm = std::hypot(size, std::abs(b));
  cosine = size == 0 ? 0 : size / norm;
  sine = size == 0 ? T(1) : a / size * (conjugate(b) / norm);
  a = size == 0 ? b : a / size * norm;
}

/// Runs a routine that constructs a rotation, by `submit(call, slots...)`. On the host, each item is a call of its own.
void construct(Call& call, const auto& submit, auto... parameters) {
  call.length(0);
  if (!call.has_host_scalars()) {
    const std::tuple slots{call.packed(parameters.use, parameters.array, parameters.length, parameters.element)...};
    return std::apply([&](auto... slot) { submit(call, slot...); }, slots);
  }
  for (int64_t item = 0; item < call.count(); ++item) {
    Call one(call.handle(), {Batching::none, call.precision(), 1});
    const std::tuple slots{
        one.scalar(item_of(call, parameters.array, item), parameters.element, parameters.use, parameters.length)...};
    std::apply([&](auto... slot) { submit(one, slot...); }, slots);
  }
}

}  // namespace

void amax(Call& call, int64_t n, Array x, Scalar index) {
  static constinit const Functions kNarrow{"i?amax_", {"Isamax_v2", "Idamax_v2", "Icamax_v2", "Izamax_v2"}};
  static constinit const CublasFunction kWide{"Isamax_v2_64", "Idamax_v2_64", "Icamax_v2_64", "Izamax_v2_64"};
  find_index(call, n, x, index, kNarrow, kWide);
}

void amin(Call& call, int64_t n, Array x, Scalar index) {
  static constinit const Functions kNarrow{"i?amin_", {"Isamin_v2", "Idamin_v2", "Icamin_v2", "Izamin_v2"}};
  static constinit const CublasFunction kWide{"Isamin_v2_64", "Idamin_v2_64", "Icamin_v2_64", "Izamin_v2_64"};
  find_index(call, n, x, index, kNarrow, kWide);
}

void asum(Call& call, int64_t n, Array x, Scalar sum) {
  static constinit const Functions kAsum{"#?asum_", {"Sasum_v2_64", "Dasum_v2_64", "Scasum_v2_64", "Dzasum_v2_64"}};
  measure(call, n, x, sum, kAsum);
}

void nrm2(Call& call, int64_t n, Array x, Scalar norm) {
  static constinit const Functions kNrm2{"#?nrm2_", {"Snrm2_v2_64", "Dnrm2_v2_64", "Scnrm2_v2_64", "Dznrm2_v2_64"}};
  measure(call, n, x, norm, kNrm2);
}

void dot(Call& call, int64_t n, Array x, Array y, Scalar product) {
  static constinit const Functions kDot{{"?dot_", "cblas_?dotu_sub"}, {"?dot_v2_64", "?dotu_v2_64"}};
  static constinit const CublasFunction kMixed{"DotEx_64"};
  inner_product(call, n, x, y, product, kDot, kMixed);
}

void dotc(Call& call, int64_t n, Array x, Array y, Scalar product) {
  static constinit const Functions kDotc{{"?dot_", "cblas_?dotc_sub"}, {"?dot_v2_64", "?dotc_v2_64"}};
  static constinit const CublasFunction kMixed{"DotcEx_64"};
  inner_product(call, n, x, y, product, kDotc, kMixed);
}

void axpy(Call& call, int64_t n, Scalar factor_value, Array from, Array to) {
  static constinit const Functions kAxpy{"?axpy_", "?axpy_v2_64"};
  static constinit const CublasFunction kMixed{"AxpyEx_64"};
  n = call.length(n);
  float widened = 0;
  factor_value = widen(call, factor_value, widened);
  const Slot alpha = call.alpha(factor_value, IfZero::keep);
  const Slot x = call.vector(factor, from, n), y = call.vector(update, to, n);
  if (has_16_bit_vectors(call, from, to) && factor_value.type == HIP_R_32F) {
    call.on_gpu(kMixed, [=, type = to.type](const Cublas& run) {
      run(n, alpha, HIP_R_32F, x, type, x.step(), y, type, y.step(), HIP_R_32F);
    });
  }
  call.forward(kAxpy, n, n, alpha, x, x.step(), y, y.step());
}

void copy(Call& call, int64_t n, Array from, Array to) {
  static constinit const Functions kCopy{"?copy_", "?copy_v2_64"};
  n = call.length(n);
  const Slot x = call.vector(read, from, n), y = call.vector(write, to, n);
  call.forward(kCopy, n, n, x, x.step(), y, y.step());
}

void swap(Call& call, int64_t n, Array first, Array second) {
  static constinit const Functions kSwap{"?swap_", "?swap_v2_64"};
  n = call.length(n);
  const Slot x = call.vector(update, first, n), y = call.vector(update, second, n);
  call.forward(kSwap, n, n, x, x.step(), y, y.step());
}

void scal(Call& call, int64_t n, Scalar factor_value, Array vector) {
  static constinit const Functions kScal{"?scal_", "?scal_v2_64"};
  static constinit const Functions kByReal{"?#scal_", {"Sscal_v2_64", "Dscal_v2_64", "Csscal_v2_64", "Zdscal_v2_64"}};
  static constinit const CublasFunction kMixed{"ScalEx_64"};
  n = call.length(vector.step > 0 ? n : 0);
  float widened = 0;
  factor_value = widen(call, factor_value, widened);
  const bool is_real = !is_complex(factor_value.type);
  const Functions& functions = is_real ? kByReal : kScal;
  const Slot alpha = call.scalar(factor_value, is_real ? Element::real : Element::number);
  const Slot x = call.vector(update, vector, n);
  call.on_cpu(n, [=, &functions](Item& item) {
    if (!item.is_zero(alpha)) return item.call(functions.fortran, n, alpha, x, x.step());
    // OpenBLAS would store zeros. A GPU multiplies, so an infinity or a NaN gives NaN.
    with_precision(item.precision(), [&]<class T>(T) {
      const Matrix<T> elements = item.vector<T>(x, n);
      for (int64_t index = 0; index < n; ++index) elements(0, index) *= Real<T>(0);
    });
  });
  if (call.is_plain()) {
    call.on_gpu(functions.cublas, [=](const Cublas& run) { run(n, alpha, x, x.step()); });
  } else if (has_16_bit_vectors(call, vector, vector) && factor_value.type == HIP_R_32F) {
    call.on_gpu(kMixed, [=](const Cublas& run) { run(n, alpha, HIP_R_32F, x, vector.type, x.step(), HIP_R_32F); });
  }
  call.submit();
}

void rot(Call& call, int64_t n, Array first, Array second, Scalar cosine, Scalar sine) {
  static constinit const Functions kRot{"?rot_", "?rot_v2_64"};
  static constinit const Functions kByReal{"?#rot_", {"Srot_v2_64", "Drot_v2_64", "Csrot_v2_64", "Zdrot_v2_64"}};
  static constinit const CublasFunction kMixed{"RotEx_64"};
  n = call.length(n);
  // A complex cosine's real part comes first, and is all that counts.
  if (is_complex(cosine.type)) cosine.type = real_type_of(cosine.type);
  const bool is_real = !is_complex(sine.type);
  const Slot x = call.vector(update, first, n), y = call.vector(update, second, n);
  const Slot c = call.scalar(cosine, Element::real), s = call.scalar(sine, is_real ? Element::real : Element::number);
  if (has_16_bit_vectors(call, first, second) && sine.type == first.type) {
    call.on_gpu(kMixed, [=, type = sine.type](const Cublas& run) {
      run(n, x, type, x.step(), y, type, y.step(), c, s, type, HIP_R_32F);
    });
  }
  call.forward(is_real ? kByReal : kRot, n, n, x, x.step(), y, y.step(), c, s);
}

void rotm(Call& call, int64_t n, Array first, Array second, Array parameters) {
  static constinit const Functions kRotm{"?rotm_", "?rotm_v2_64"};
  n = call.length(n);
  const Slot x = call.vector(update, first, n), y = call.vector(update, second, n);
  if (call.batching() == Batching::none) {
    const Slot matrix = call.scalar({parameters.address, parameters.type}, Element::number, read, 5);
    return call.forward(kRotm, n, n, x, x.step(), y, y.step(), matrix);
  }
  // A batch's parameters are on the device in either pointer mode, but cuBLAS would follow the mode.
  const Slot matrix = call.packed(read, parameters, 5);
  call.on_cpu(n, [=](Item& item) { item.call(kRotm.fortran, n, x, x.step(), y, y.step(), matrix); });
  if (!call.has_host_scalars())
    call.on_gpu(kRotm.cublas, [=](const Cublas& run) { run(n, x, x.step(), y, y.step(), matrix); });
  call.submit();
}

void rotg(Call& call, Array a, Array b, Array cosine, Array sine) {
  static constinit const Functions kRotg{"?rotg_", "?rotg_v2"};
  const auto submit = [](Call& one, Slot first, Slot second, Slot c, Slot s) {
    if (!is_complex(one.precision())) return one.forward(kRotg, 1, first, second, c, s);
    one.on_cpu(1, [=](Item& item) {
      with_precision(item.precision(), [&]<class T>(T) {
        make_complex_rotation(*item.at<T>(first), *item.at<T>(second), *item.at<Real<T>>(c), *item.at<T>(s));
      });
    });
    if (one.is_plain()) one.on_gpu(kRotg.cublas, [=](const Cublas& run) { run(first, second, c, s); });
    one.submit();
  };
  construct(call, submit, Parameter{a, update}, Parameter{b, update}, Parameter{cosine, write, Element::real},
            Parameter{sine, write});
}

void rotmg(Call& call, Array d1, Array d2, Array x1, Array y1, Array parameters) {
  static constinit const Functions kRotmg{"?rotmg_", "?rotmg_v2"};
  const auto submit = [](Call& one, auto... slots) { one.forward(kRotmg, 1, slots...); };
  construct(call, submit, Parameter{d1, update}, Parameter{d2, update}, Parameter{x1, update}, Parameter{y1, read},
            Parameter{parameters, write, Element::number, 5});
}

}  // namespace heddle::blas
