#include "libraries/sparse/cpu/routines.h"
#include "libraries/sparse/job.h"
#include "libraries/sparse/routines.h"

namespace heddle::sparse {
namespace {

Defect inspect(Job& job, Slot matrix) {
  Defect defect = Defect::none;
  job.run_and_wait([&](const Operands& at) { defect = cpu::find_defect(at(matrix)); });
  return defect;
}

}  // namespace

Defect find_defect(Handle& handle, const Matrix& a) {
  need(is_convertible(a.values.type), Cause::not_supported);
  Job job(handle);
  return inspect(job, job.reads(a.item(0)));
}

Defect find_defect(Handle& handle, const OwnedMatrix& a, Traits traits) {
  OwnedMatrix described = a;
  described.matrix.traits = traits;
  Job job(handle);
  return inspect(job, job.holds(described));
}

void colour(Handle& handle, const Matrix& a, int* count, Array colours, Array order) {
  int& result = deref(count);
  Job job(handle);
  const Slot graph = job.reads(a.without_values()), chosen = job.writes(dense_vector(a.rows, colours));
  const Slot sorted = job.writes(dense_vector(a.rows, order.if_given()));
  job.run_and_wait(
      [&](const Operands& at) { result = int(cpu::colour(at(graph), at(chosen).values, at(sorted).values)); });
}

}  // namespace heddle::sparse
