#include "libraries/sparse/front.h"

namespace heddle::sparse {

Traits based(int base) { return {index_in(base, 0, 1)}; }

void set_trait(Traits& traits, Trait trait, int value) {
  index_in(value, 0, trait == Trait::kind ? int(Kind::triangular) : 1);
  if (trait == Trait::triangle) traits.is_upper = value != 0;
  if (trait == Trait::diagonal) traits.has_unit_diagonal = value != 0;
  if (trait == Trait::kind) traits.kind = Kind(value);
  if (trait == Trait::order) traits.is_unsorted = value != 0;
}

int get_trait(const Traits& traits, Trait trait) {
  const int values[] = {traits.is_upper, traits.has_unit_diagonal, int(traits.kind), traits.is_unsorted};
  return values[int(trait)];
}

Traits traits_or_default(const void* descriptor) {
  const auto found = std::dynamic_pointer_cast<TraitsDescriptor>(find_object(descriptor));
  return found != nullptr ? found->traits : Traits();
}

int int_at(const void* data, size_t size) {
  const int& value = deref(static_cast<const int*>(data));
  need(size == sizeof(value), Cause::invalid_size);
  return value;
}

Matrix acted_on(int action, const Matrix& matrix) {
  return index_in(action, 0, 1) == 0 ? matrix.without_values() : matrix;
}

Array indices_at(const void* address, int type) {
  need(index_in(type, 1, 3) != 0, Cause::not_supported);  // ROCm has no routine for its 16-bit indices either.
  return {address, type == 2 ? HIP_R_32I : HIP_R_64I};
}

int64_t ell_width_of(const Matrix& matrix) {
  return matrix.rows == 0 ? 0 : matrix.entries / matrix.rows * matrix.block_columns;
}

Vectors vectors_of(const void* sparse, const void* dense) { return {sparse_vector_of(sparse), dense_vector_of(dense)}; }

Array scalar_for(const Vectors& vectors, const void* scalar) {
  return {scalar, vectors.x.values.bytes == 2 ? HIP_R_32F : vectors.x.values.type};
}

void copy_analysis(const Analysis& from, Analysis& to) {
  to = from;
  for (std::shared_ptr<PivotRecord>* record : {&to.solve_pivots, &to.factor_pivots}) {
    const Pivots pivots = (*record)->get();
    *record = std::make_shared<PivotRecord>();
    (*record)->set(pivots);
  }
  to.plans.clear();  // A plan holds one matrix's values while it solves, so it cannot be shared.
}

}  // namespace heddle::sparse
