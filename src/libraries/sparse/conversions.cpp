#include "libraries/sparse/cpu/routines.h"
#include "libraries/sparse/gpu/routines.h"
#include "libraries/sparse/routines.h"

namespace heddle::sparse {
namespace {

void check_conversion(const Matrix& source, const Matrix& target) {
  const auto covers = [](int64_t blocks, int64_t block, int64_t size) { return (size + block - 1) / block == blocks; };
  need(covers(target.rows, target.block_rows, source.height()) &&
           covers(target.columns, target.block_columns, source.width()),
       Cause::invalid_size);
  need(source.batches == 1 && target.batches == 1, Cause::not_supported);
  need(source.format != Format::dense || is_convertible(source.values.type), Cause::not_supported);
  if (!source.values || !target.values || source.values.type == target.values.type) return;
  need(is_convertible(source.values.type) && is_convertible(target.values.type), Cause::not_supported);
  need(is_complex(target.values.type) || !is_complex(source.values.type), Cause::not_supported);
}

/// A selection whose threshold is one of a job's operands.
struct BoundSelection {
  BoundSelection(Job& job, const Selection& given) : selection(given), threshold(job.scalar(given.threshold)) {}
  Selection operator()(const Operands& at) const {
    return {selection.rule, at.number(threshold, selection.limit).real()};
  }

  Selection selection;
  Slot threshold;
};

void submit_conversion(Job& job, Slot from, Slot to) {
  job.run([=](const Operands& at) { cpu::convert(at(from), {}, at(to), {}); });
}

}  // namespace

void convert(Handle& handle, const Matrix& source, const Matrix& target, const Selection& selection, Array counts) {
  check_conversion(source, target);
  Job job(handle);
  const BoundSelection chosen(job, selection);
  const Slot from = job.reads(source), lengths = job.reads(dense_vector(target.lines(), counts));
  const Job::Size sum = [lengths](const Operands& at) {
    const Matrix each = at(lengths);
    int64_t total = 0;
    for (int64_t line = 0; line < each.rows; ++line) total += cpu::load_index(each.values, line);
    return total;
  };
  const Slot to = job.writes(target, counts ? sum : Job::Size());
  if (selection.rule == Selection::Rule::all && gpu::convert(job, from, to)) {
    // Unlike ROCm, cuSPARSE leaves the lines unsorted, and it cannot sort 64-bit indices.
    Job sorting(handle);
    const Slot unsorted = sorting.reads(target);
    return submit_conversion(sorting, unsorted, sorting.writes(target.without_offsets()));
  }
  job.run([=](const Operands& at) { cpu::convert(at(from), chosen(at), at(to), {}); });
}

int64_t count_converted(Handle& handle, const Matrix& source, const Matrix& target, const Selection& selection,
                        Array counts, Array total) {
  check_conversion(source, target);
  const bool needs_values = source.format == Format::dense || selection.rule == Selection::Rule::above_threshold ||
                            selection.rule == Selection::Rule::above_percentile;
  Job job(handle);
  const BoundSelection chosen(job, selection);
  const Slot from = job.reads(needs_values ? source : source.without_values());
  const Slot to = job.writes(target.only_offsets()), lengths = job.writes(dense_vector(target.lines(), counts));
  int64_t count = 0;
  if (!total && !counts && selection.rule == Selection::Rule::all && gpu::count_nonzeros(job, source, target, count)) {
    return count;
  }
  if (!total) job.routine.pointer_mode = PointerMode::host;
  const Slot result = job.result(total ? total : Array(&count));
  job.run([=](const Operands& at) {
    cpu::store_index(at(result).values, 0, cpu::convert(at(from), chosen(at), at(to), at(lengths).values));
  });
  return count;
}

void resize_for(Handle& handle, const Matrix& source, SparseMatrix& target, const Selection& selection) {
  Matrix shape = target.matrix;
  shape.major = shape.major.if_given();
  const int64_t count = count_converted(handle, source, shape, selection);
  target.matrix.entries = shape.is_ell() ? count * shape.rows : count;
}

Selection above(double threshold) {
  need(threshold >= 0);
  return {Selection::Rule::above_threshold, threshold};
}

Selection above(Array threshold) { return {Selection::Rule::above_threshold, 0, threshold}; }

Selection above_percentile(double percentage) {
  need(percentage >= 0 && percentage <= 100);
  return {Selection::Rule::above_percentile, percentage};
}

void expand_blocks(Handle& handle, const Matrix& source, Traits traits, Array values, Array offsets, Array indices) {
  Job job(handle);
  const Slot from = job.reads(source);
  const Matrix target = csr(source.height(), source.width(), kUntold, traits, values, offsets, indices);
  submit_conversion(
      job, from, job.writes(target, [from](const Operands& at) { return at(from).entries * at(from).block_size(); }));
}

void make_dense(Handle& handle, const Matrix& source, const Matrix& target) {
  check_conversion(source, target);
  Job job(handle);
  const Slot from = job.reads(source), to = job.writes(target);
  gpu::make_dense(job, from, to);
  job.run([=](const Operands& at) { cpu::make_dense(at(from), at(to)); });
}

void convert_to_owned(Handle& handle, const Matrix& source, OwnedMatrix& target) {
  OwnedMatrix owned;
  Matrix& matrix = owned.matrix = source;
  matrix.entries = count_converted(handle, source, source.without_offsets());
  Device& device = handle.device();
  owned.device = &device;
  const auto allocate = [&](Array& array, int64_t size) {
    std::shared_ptr<void> memory = allocate_scratch(device, size * array.bytes);
    array.data = memory.get();
    return memory;
  };
  owned.major = allocate(matrix.major, matrix.rows + 1);
  owned.minor = allocate(matrix.minor, matrix.entries);
  owned.values = allocate(matrix.values, matrix.entries);
  Job job(handle);
  const Slot from = job.reads(source);
  job.routine.must_wait();  // The matrix may be used on any stream from now on.
  submit_conversion(job, from, job.holds(owned));
  target = owned;
}

void convert_owned(Handle& handle, const OwnedMatrix& source, Traits traits, Array values, Array offsets,
                   Array indices) {
  const Matrix& matrix = source.matrix;
  Job job(handle);
  const Slot from = job.holds(source);
  need(values.type == matrix.values.type);
  submit_conversion(job, from,
                    job.writes(csr(matrix.rows, matrix.columns, matrix.entries, traits, values, offsets, indices)));
}

void sort(Handle& handle, const Matrix& matrix) {
  Job job(handle);
  const Slot from = job.reads(matrix);
  const Slot to = job.writes(matrix.without_offsets());
  gpu::sort(job, from);
  submit_conversion(job, from, to);
}

void sort_coordinates(Handle& handle, int64_t rows, int64_t columns, int64_t entries, Array first, Array second,
                      Array permutation) {
  need_sizes({rows, columns});
  // The routine is not told the base, so the indices may reach the size.
  sort(handle, coo(rows + 1, columns + 1, entries, {}, permutation.if_given(), first, second));
}

void sort_reversibly(Handle& handle, Analysis& analysis, const Matrix& matrix) {
  Job job(handle);
  const Slot from = job.reads(matrix), to = job.writes(matrix.without_offsets());
  const auto places = std::make_shared<std::vector<int64_t>>(matrix.entries);
  job.run([=](const Operands& at) {
    const cpu::Rows rows = cpu::Rows::sorted(at(from));
    cpu::write_matrix(rows, at(from).values, at(to));
    for (int64_t k = 0; k < rows.entries(); ++k) places->at(k) = rows.place(k);
  });
  analysis.unsorted_places = places;
}

void unsort(Handle& handle, const Analysis& analysis, const Matrix& matrix) {
  const auto places = analysis.unsorted_places;
  need(places != nullptr && std::ssize(*places) == matrix.entries);
  Job job(handle);
  const Slot entries = job.writes(matrix.without_offsets());
  job.run([=](const Operands& at) {
    const int64_t count = std::ssize(*places);
    for (const Array& array : {at(entries).minor, at(entries).values}) {
      cpu::scatter(sparse_vector(count, count, {}, array, places->data()), dense_vector(count, array));
    }
  });
}

void pad_diagonal(Handle& handle, const Matrix& a, int64_t first, Array value_on_host) {
  need(first >= 0 && first <= a.height(), Cause::invalid_size);
  Job job(handle);
  const Slot pattern = job.reads(a.without_values()), values = job.writes(a.only_values());
  job.run([=, value = cpu::load(value_on_host, 0)](const Operands& at) {
    cpu::pad_diagonal(at(pattern, values), first, value);
  });
}

void copy_out(Handle& handle, void* to, const void* from, size_t bytes) {
  need_pointers({to, from});
  check(hipMemcpyWithStream(to, from, bytes, hipMemcpyDefault, handle.stream()));
}

}  // namespace heddle::sparse
