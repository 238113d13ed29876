// Heat spreads over a plate that MPI ranks share by rows. Before each step, neighbours exchange their edge rows.
// The result is the same, bit for bit, on any number of ranks.
//
//   hipcc halo_exchange.hip $(pkg-config --cflags --libs ompi-c) -o halo_exchange
//   mpirun -n 4 --bind-to none ./halo_exchange

#define OMPI_SKIP_MPICXX  // The C interface is enough.

#include <hip/hip_runtime.h>
#include <mpi.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

#include "check.h"

constexpr int kSide = 256;
constexpr int kSteps = 200;
constexpr size_t kRowBytes = kSide * sizeof(double);

/// The first and last rows of a slab are its halo, copied from its neighbours. Outside the plate it is 0 degrees.
__global__ void diffuse(const double* before, double* after) {
  const int column = threadIdx.x;
  const int cell = (blockIdx.x + 1) * kSide + column;
  const double left = column > 0 ? before[cell - 1] : 0;
  const double right = column < kSide - 1 ? before[cell + 1] : 0;
  after[cell] = (left + right + before[cell - kSide] + before[cell + kSide]) / 4;
}

/// Sends a row of device memory to rank `to`, and receives a row from rank `from`.
void shift(const double* outgoing, int to, double* incoming, int from, bool mpi_reads_device_memory) {
  const auto exchange = [&](const double* sent, double* received) {
    MPI_Sendrecv(sent, kSide, MPI_DOUBLE, to, 0, received, kSide, MPI_DOUBLE, from, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
  };
  if (mpi_reads_device_memory) return exchange(outgoing, incoming);

  double sent[kSide], received[kSide];
  CHECK(hipMemcpy(sent, outgoing, kRowBytes, hipMemcpyDeviceToHost));
  exchange(sent, received);
  if (from != MPI_PROC_NULL) CHECK(hipMemcpy(incoming, received, kRowBytes, hipMemcpyHostToDevice));
}

/// Collects the slabs on rank 0, which prints their total and a checksum of their bits.
void report(const double* slab, int rows, int rank, int ranks) {
  std::vector<double> own(rows * kSide), plate(kSide * kSide);
  CHECK(hipMemcpy(own.data(), slab + kSide, rows * kRowBytes, hipMemcpyDeviceToHost));
  std::vector<int> counts(ranks), starts(ranks);
  for (int each = 0; each < ranks; ++each) {
    starts[each] = each * kSide / ranks * kSide;
    counts[each] = (each + 1) * kSide / ranks * kSide - starts[each];
  }
  MPI_Gatherv(own.data(), counts[rank], MPI_DOUBLE, plate.data(), counts.data(), starts.data(), MPI_DOUBLE, 0,
              MPI_COMM_WORLD);
  if (rank != 0) return;

  double heat = 0;
  uint32_t checksum = 0;
  for (const double temperature : plate) {
    uint32_t words[2];
    std::memcpy(words, &temperature, sizeof words);
    checksum = (checksum * 31 + words[0]) * 31 + words[1];
    heat += temperature;
  }
  std::printf("After %d steps, the mean temperature is %.6f, and the checksum %08x\n", kSteps, heat / (kSide * kSide),
              checksum);
}

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  int rank, ranks, devices;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (ranks > kSide) {
    std::fprintf(stderr, "The plate has only %d rows to share\n", kSide);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  CHECK(hipGetDeviceCount(&devices));
  CHECK(hipSetDevice(rank % devices));

  // The host can address all of a CPU device's memory, so any MPI is GPU-aware there.
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, rank % devices));
  const bool is_direct = device.isLargeBar != 0;

  const int first_row = rank * kSide / ranks;
  const int rows = (rank + 1) * kSide / ranks - first_row;
  std::vector<double> start((rows + 2) * kSide);
  for (int cell = 0; cell < rows * kSide; ++cell) start[kSide + cell] = (first_row * kSide + cell) * 7 % 101;
  double *slab, *next;
  for (double** memory : {&slab, &next}) {
    CHECK(hipMalloc(memory, (rows + 2) * kRowBytes));
    CHECK(hipMemcpy(*memory, start.data(), (rows + 2) * kRowBytes, hipMemcpyHostToDevice));
  }

  const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  const int below = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL;
  for (int step = 0; step < kSteps; ++step) {
    CHECK(hipDeviceSynchronize());  // MPI knows nothing of streams.
    shift(slab + kSide, above, slab + (rows + 1) * kSide, below, is_direct);
    shift(slab + rows * kSide, below, slab, above, is_direct);
    diffuse<<<rows, kSide>>>(slab, next);
    std::swap(slab, next);
  }
  report(slab, rows, rank, ranks);

  CHECK(hipFree(next));
  CHECK(hipFree(slab));
  MPI_Finalize();
}
