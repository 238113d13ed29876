// What the fronts have in common. All vendors number these enumerations alike, so they are taken as ints.
#pragma once

#include <cstring>
#include <tuple>

#include "libraries/sparse/routines.h"

namespace heddle::sparse {

/// Refers to the body of an entry point that takes a handle. It keeps such an entry point, of which there are a
/// thousand, from instantiating more than one small function.
class HandleBody {
 public:
  template <class Body>
  HandleBody(const Body& body)
      : body_(&body),
        invoke_([](const void* erased, Handle& handle) { (*static_cast<const Body*>(erased))(handle); }) {}

  void operator()(Handle& handle) const { invoke_(body_, handle); }

 private:
  const void* body_;
  void (*invoke_)(const void*, Handle&);
};

/// The traits of a general matrix with this index base.
Traits based(int base);

enum class Trait : uint8_t { triangle, diagonal, kind, order };

void set_trait(Traits& traits, Trait trait, int value);
int get_trait(const Traits& traits, Trait trait);

/// For the functions that return a trait, and so cannot fail.
Traits traits_or_default(const void* descriptor);

/// The enumerator at `data`.
int int_at(const void* data, size_t size);

/// The matrix without its values if the action is the symbolic one.
Matrix acted_on(int action, const Matrix& matrix);

/// `type` is 2 for 32-bit indices, and 3 for 64-bit ones.
Array indices_at(const void* address, int type);

/// The elements in each row of an ELL matrix.
int64_t ell_width_of(const Matrix& matrix);

Vectors vectors_of(const void* sparse, const void* dense);

/// The scalar of a routine that has no compute type. It is a float if the vectors' elements have 16 bits.
Array scalar_for(const Vectors& vectors, const void* scalar);

void copy_analysis(const Analysis& from, Analysis& to);

/// Stores each value through its pointer, or none of them if a pointer is null.
template <class... Results>
void store_all(std::tuple<Results*...> pointers, std::type_identity_t<Results>... values) {
  std::apply(
      [&](Results*... each) {
        need_pointers({each...});
        ((*each = values), ...);
      },
      pointers);
}

/// Gives back the description of a CSR, CSC or COO matrix. `type` is the front's name for the type of its values.
template <class Pointer, class IndexType, class Base, class DataType>
void get_arrays(const Matrix& matrix, DataType type, int64_t* rows, int64_t* columns, int64_t* entries, Pointer* major,
                Pointer* minor, Pointer* values, IndexType* major_type, IndexType* minor_type, Base* base,
                DataType* value_type) {
  store_all(std::tuple(rows, columns, entries, major, minor, values, major_type, minor_type, base, value_type),
            matrix.rows, matrix.columns, matrix.entries, matrix.major.data, matrix.minor.data, matrix.values.data,
            IndexType(index_type_of(matrix.major)), IndexType(index_type_of(matrix.minor)), Base(matrix.traits.base),
            type);
}

}  // namespace heddle::sparse
