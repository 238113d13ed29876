#include "libraries/sparse/cpu/routines.h"
#include "libraries/sparse/gpu/routines.h"
#include "libraries/sparse/routines.h"

namespace heddle::sparse {
namespace {

constexpr bool kRead = false, kWritten = true;

/// The slots of a sparse and a dense vector. A body gets them as vectors of one size.
struct Pair {
  Pair(Job& job, const Vectors& vectors, bool is_x_written, bool is_y_written) {
    const auto& [x, y] = vectors;
    need(x.columns == y.rows, Cause::invalid_size);
    need(x.values.type == y.values.type, Cause::not_supported);
    const Slot indices = job.reads(x.without_values());
    // Of an unsized vector, the routine takes as much as its indices reach.
    const Job::Size reach = [indices](const Operands& at) {
      const Matrix pattern = at(indices);
      int64_t size = 0;
      for (int64_t k = 0; k < pattern.entries; ++k) {
        const int64_t index = cpu::load_index(pattern.minor, k) - pattern.traits.base;
        if (index < pattern.columns) size = std::max(size, index + 1);
      }
      return size;
    };
    slots = {indices, is_x_written ? job.writes(x.only_values()) : job.reads(x.only_values()),
             is_y_written ? job.writes(y, reach) : job.reads(y, reach)};
  }

  Vectors operator()(const Operands& at) const {
    Vectors vectors{at(slots.indices, slots.values), at(slots.y)};
    vectors.x.columns = vectors.y.rows;
    return vectors;
  }

  gpu::VectorSlots slots;
};

}  // namespace

Vectors level1(int64_t entries, Array values, Array indices, Traits traits, Array y) {
  need_sizes({entries});
  const Matrix whole = unsized_vector(y, entries);
  return {sparse_vector(whole.rows, entries, traits, values, indices), whole};
}

void add_scaled(Handle& handle, Array alpha, const Vectors& vectors, Array beta) {
  need(is_convertible(vectors.x.values.type), Cause::not_supported);
  Job job(handle);
  const Pair pair(job, vectors, kRead, kWritten);
  const Slot scale_x = job.scalar(alpha), scale_y = job.scalar(beta);
  if (beta) gpu::add_scaled(job, pair.slots, scale_x, scale_y);
  job.run([=](const Operands& at) {
    const auto [x, y] = pair(at);
    const cpu::Temporary one(1, alpha.type);
    cpu::store(one.array(), 0, 1);
    cpu::multiply(alpha.type, at.number(scale_x), x.transposed(), dense_vector(1, one.array()), at.number(scale_y, 1),
                  y);
  });
}

void dot(Handle& handle, const Vectors& vectors, Operation on_x, Array result) {
  const Matrix total = dense_vector(1, result);
  check_product(result.type, vectors.x, vectors.y, total);
  Job job(handle);
  const Pair pair(job, vectors, kRead, kRead);
  const Slot sum = job.result(result);
  const bool conjugates = on_x == Operation::adjoint && is_complex(vectors.x.values.type);
  gpu::dot(job, pair.slots, conjugates, sum);
  job.run([=](const Operands& at) {
    const auto [x, y] = pair(at);
    cpu::store(at(sum).values, 0, cpu::dot(x, y, conjugates));
  });
}

void gather(Handle& handle, const Vectors& vectors, bool zeroes_y) {
  Job job(handle);
  const Pair pair(job, vectors, kWritten, zeroes_y);
  if (!zeroes_y) gpu::gather(job, pair.slots);
  job.run([=](const Operands& at) {
    const auto [x, y] = pair(at);
    cpu::gather(y, x, zeroes_y);
  });
}

void scatter(Handle& handle, const Vectors& vectors) {
  Job job(handle);
  const Pair pair(job, vectors, kRead, kWritten);
  gpu::scatter(job, pair.slots);
  job.run([=](const Operands& at) {
    const auto [x, y] = pair(at);
    cpu::scatter(x, y);
  });
}

void rotate(Handle& handle, const Vectors& vectors, Array c, Array s) {
  need(is_standard(vectors.x.values.type), Cause::not_supported);
  Job job(handle);
  const Pair pair(job, vectors, kWritten, kWritten);
  const Slot cosine = job.scalar(c), sine = job.scalar(s);
  gpu::rotate(job, pair.slots, cosine, sine);
  job.run([=](const Operands& at) {
    const auto [x, y] = pair(at);
    cpu::rotate(at.number(cosine), at.number(sine), x, y);
  });
}

void fill_identity(Handle& handle, int64_t size, Array permutation) {
  Job job(handle);
  const Slot result = job.writes(dense(size, 1, permutation, size));
  job.run([=](const Operands& at) { cpu::fill_identity(at(result)); });
}

void invert_permutation(Handle& handle, int64_t size, Array permutation, Array inverse, Traits traits) {
  Job job(handle);
  const Slot from = job.reads(dense(size, 1, permutation, size)), to = job.writes(dense(size, 1, inverse, size));
  job.run([=](const Operands& at) { cpu::invert_permutation(at(from), at(to), traits.base); });
}

}  // namespace heddle::sparse
