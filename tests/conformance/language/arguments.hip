// Structs as kernel arguments. This file is built with -O2, because an optimising host compiler may pass a struct
// member by member and drop its padding.
#include <array>

#include "harness.h"

namespace conformance {
namespace {

struct Padded {
  double wide;
  char narrow;
};

struct alignas(16) Aligned {
  short value;
};

struct Empty {};

struct Bits {
  unsigned low : 3;
  int high : 7;
};

/// Some of `bytes` lie in the padding of `padded`.
union Overlay {
  Padded padded;
  unsigned char bytes[sizeof(Padded)];
};

struct Table {
  int values[700];
};

using Row = std::array<double, 10>;

__global__ void unpack(char letter, Padded padded, bool flag, Aligned aligned, Empty /*empty*/, Bits bits,
                       Overlay overlay, short small, Table table, Row* rows) {
  const int t = threadIdx.x;
  table.values[t] += 1000;
  __syncthreads();
  Row& row = rows[t];
  row[0] = letter;
  row[1] = padded.wide;
  row[2] = padded.narrow;
  row[3] = flag;
  row[4] = aligned.value;
  row[5] = bits.low * 100 + bits.high;
  row[6] = overlay.bytes[t % sizeof overlay];
  row[7] = small;
  row[8] = table.values[t] + table.values[t + 1];
  row[9] = table.values[699 - t];
}

TEST(Arguments, StructsArriveWholeAndEachThreadChangesOnlyItsOwnCopy) {
  constexpr int kThreads = 40;
  const DeviceBuffer<Row> rows(kThreads);
  Overlay overlay;
  for (unsigned i = 0; i < sizeof overlay; ++i) overlay.bytes[i] = 50 + i;
  Table table;
  for (int i = 0; i < 700; ++i) table.values[i] = i;
  unpack<<<1, kThreads>>>('x', Padded{2.5, 'y'}, true, Aligned{-7}, Empty{}, Bits{5, -9}, overlay, -300, table, rows);
  table = {};  // The launch has already taken its copy.
  finish_kernels();
  EXPECT_EQ(rows.read(), tabulate(kThreads, [](int t) {
              return Row{'x', 2.5, 'y', 1, -7, 491, 50.0 + t % 16, -300, 1001.0 + 2 * t, 699.0 - t};
            }));
}

}  // namespace
}  // namespace conformance
