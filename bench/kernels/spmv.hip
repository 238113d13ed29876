// A sparse (CSR) matrix times a vector, a row per thread: gathers, and rows of unequal length.
#include "bench.h"

__global__ void spmv(float* y, const int* starts, const int* columns, const float* values, const float* x, int rows) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int k = starts[row]; k < starts[row + 1]; ++k) sum += values[k] * x[columns[k]];
  y[row] = sum;
}

void benchmark() {
  const int rows = scaled(500'000, 1), band = 20'000;
  std::vector<int> starts{0}, columns;
  for (int row = 0; row < rows; ++row) {
    const int length = 4 + random_bits() % 25;
    for (int k = 0; k < length; ++k) columns.push_back((row + (k * band + random_bits() % band) / length) % rows);
    starts.push_back(int(columns.size()));
  }
  const auto values = random_values<float>(columns.size(), -1, 1), x = random_values<float>(rows, -1, 1);
  Buffer<int> d_starts(starts), d_columns(columns);
  Buffer<float> d_y(rows), d_values(values), d_x(x);
  const double ms = measure([&] {
    LAUNCH(spmv, blocks_for(rows, 128), 128, d_y.get(), d_starts.get(), d_columns.get(), d_values.get(), d_x.get(),
           rows);
  });

  std::vector<double> want(rows);
  for (int row = 0; row < rows; ++row)
    for (int k = starts[row]; k < starts[row + 1]; ++k) want[row] += double(values[k]) * x[columns[k]];
  expect_all(d_y.read(), want, 1e-5);
  report(ms);
}
