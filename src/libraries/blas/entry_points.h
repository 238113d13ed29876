// What hipBLAS's and rocBLAS's entry points are made of. The two have the same parameters and the same values for their
// enumerators, so both are defined from the tables of heddle/blas_routines.h.
#pragma once

#include <type_traits>

#include "libraries/blas/routines.h"
#include "libraries/common/library.h"

namespace heddle::blas {

struct Front {
  libraries::Statuses statuses;
  int status_during_query;  // What a routine returns while its handle is only asking about workspace.
};

int run_entry(const Front& front, const char* name, const void* handle, Form form, void (*invoke)(Call&, const void*),
              const void* body);

// There are over a thousand entry points in each front, so they stay small by sharing this.
template <class... Parameters>
[[gnu::noinline]] int enter(const Front& front, const char* name, const void* handle, Form form,
                            void (*routine)(Call&, Parameters...), std::type_identity_t<Parameters>... arguments) {
  const auto body = [&](Call& call) { routine(call, arguments...); };
  const auto invoke = [](Call& call, const void* erased) { (*static_cast<decltype(body)*>(erased))(call); };
  return run_entry(front, name, handle, form, invoke, &body);
}

/// The type of a vendor's element type. A front adds its own complex and 16-bit types.
template <class T>
inline constexpr hipDataType kType = libraries::type_of<T>();
template <class T>
inline constexpr hipDataType kType<const T> = kType<T>;

}  // namespace heddle::blas

// These turn a signature of heddle/blas_routines.h into the arguments of its routine. The front defines HEDDLE_TYPE,
// which translates one of its data types.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define HEDDLE_PASS_operation(value) Operation(value - 111U)
#define HEDDLE_PASS_fill(value) Fill(value - 121U)
#define HEDDLE_PASS_diagonal(value) Diagonal(value - 131U)
#define HEDDLE_PASS_side(value) Side(value - 141U)

#define HEDDLE_BLAS_ONE_PASS_STRIDE(name) 0
#define HEDDLE_BLAS_LISTED_PASS_STRIDE(name) 0
#define HEDDLE_BLAS_STRIDED_PASS_STRIDE(name) name##_stride
#define HEDDLE_BLAS_ONE_FORM(precision) {Batching::none, precision, 1}
#define HEDDLE_BLAS_LISTED_FORM(precision) {Batching::listed, precision, batch_count}
#define HEDDLE_BLAS_STRIDED_FORM(precision) {Batching::strided, precision, batch_count}

#define HEDDLE_PASS_VALUE(T, name) name
#define HEDDLE_PASS_ENUM(L, kind, name) HEDDLE_PASS_##kind(name)
#define HEDDLE_PASS_SCALAR(T, name) {name, kType<T>}
#define HEDDLE_PASS_SCALAR_OF(T, name, type) {name, HEDDLE_TYPE(type)}
#define HEDDLE_PASS_ARRAY(F, T, name, I, step) {name, kType<T>, step, F##_PASS_STRIDE(name)}
#define HEDDLE_PASS_ARRAY_OF(F, T, name, I, step, type) {name, HEDDLE_TYPE(type), step, F##_PASS_STRIDE(name)}
#define HEDDLE_PASS_TYPED_ARRAY(L, P, F, T, name, I, step) HEDDLE_PASS_ARRAY_OF(F, T, name, I, step, name##_type)
#define HEDDLE_PASS_PACKED(P, F, T, name) {name, kType<T>, 1, F##_PASS_STRIDE(name)}
#define HEDDLE_PASS_ALSO(...)

/// Defines one entry point of the library L, in a file that has a Front named kFront.
#define HEDDLE_BLAS_DEFINE(L, precision, name, wide, F, I, routine, signature, T, R)                 \
  L##_status name##wide(L##_handle handle, HEDDLE_BLAS_##signature(HEDDLE_DECLARE, L, F, I, T, R)) { \
    return L##_status(enter(kFront, #name #wide, handle, F##_FORM(precision), routine,               \
                            HEDDLE_BLAS_##signature(HEDDLE_PASS, L, F, I, T, R)));                   \
  }
// NOLINTEND(bugprone-macro-parentheses)
