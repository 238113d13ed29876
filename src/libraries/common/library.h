// The layer that all maths libraries stand on. This header includes all of it, and is precompiled.
//
// A library has two parts. Its *engine* takes typed arguments, checks them, and submits a Routine. Each of its *fronts*
// gives the engine one vendor's names and statuses, and does nothing else. Here is a whole library with one routine:
//
//   // The engine.
//   constinit const openblas::Function<float, void(int, float, float*, int)> fortran_scal{"?scal_"};
//   constinit const nvidia::Function<int, const float*, float*, int> cublas_scal{"cublasSscal_v2"};
//
//   void scale(Context& context, int n, const float* alpha, float* x, int increment) {
//     need(n >= 0 && increment > 0, Cause::invalid_size);
//     Routine routine(context);
//     const auto factor = routine.scalar(alpha);  // On the host or the device, as the pointer mode says.
//     const auto vector = routine.writes(x, Shape::vector(n, increment));  // Refused if it leaves its allocation.
//     routine.on_cpu(openblas::load, [=](const Run& run) { fortran_scal(n, *run(factor), run(vector), increment); });
//     routine.on_gpu(kCublas, [=](const Run& run, nvidia::Handle& cublas) {
//       cublas.call(cublas_scal, n, run(factor), run(vector), increment);
//     });
//     routine.submit();
//   }
//
//   // A front.
//   toyStatus status_for(Cause cause) { return cause == Cause::out_of_memory ? TOY_NO_MEMORY : TOY_FAILED; }
//   constexpr Api<toyStatus, status_for, toyStatusName> api;
//
//   toyStatus toyCreate(toyHandle* handle) {
//     return api([&] { publish(handle, std::make_shared<Context>()); });
//   }
//   toyStatus toyScale(toyHandle handle, int n, const float* alpha, float* x, int increment) {
//     return api([&] { scale(*look_up<Context>(handle), n, alpha, x, increment); });
//   }
//
// toyScale is then ordered by its handle's stream, can be captured, is traced under its own name, and shows the checker
// what it reads and writes. Without the call of on_gpu it would still be right on a GPU, since the CPU's body would
// run there on copies of the operands. CMakeLists.txt in the folder above says how to build such a library.
#pragma once

#include "libraries/common/api.h"       // Refusing arguments, and turning exceptions into statuses.
#include "libraries/common/context.h"   // A handle's stream and pointer mode.
#include "libraries/common/elements.h"  // Element types, and conversions between them.
#include "libraries/common/nvidia.h"    // NVIDIA's libraries.
#include "libraries/common/objects.h"   // The table of handles and descriptors.
#include "libraries/common/openblas.h"  // BLAS and LAPACK on a CPU.
#include "libraries/common/parallel.h"  // Parallel loops on a CPU.
#include "libraries/common/routine.h"   // Operands, scratch memory and submission.
#include "libraries/common/shape.h"     // The elements that an operand covers.
