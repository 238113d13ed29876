#include "libraries/fft/cpu.h"

#include <algorithm>

#include "libraries/common/parallel.h"
#include "libraries/fft/line.h"

namespace heddle::fft {
namespace {

/// Lines whose elements lie far apart are copied several at a time, so that whole cache lines are used.
constexpr size_t kTileLines = 8;
constexpr size_t kLongestTiledLine = 1 << 15;

/// A thread takes about this many elements at a time, which makes up for the cost of waking it.
constexpr size_t kTaskElements = 1 << 13;

/// Some neighbouring lines of a view, and their contiguous copies in double precision.
struct Tile {
  size_t offset = 0;  // This and the next two count the view's elements.
  size_t stride = 0;
  size_t line_stride = 0;
  size_t length = 0;
  size_t lines = 0;
  double* copies = nullptr;
  size_t pitch = 0;  // The doubles from one copy to the next.
};

template <class T, bool is_store, size_t parts>
void copy_tile(const View& view, const Tile& tile, double scale) {
  const size_t step = view.is_interleaved ? 2 : 1;
  const std::array<T*, 2> planes{reinterpret_cast<T*>(view.real), reinterpret_cast<T*>(view.imaginary)};
  const auto move = [&](size_t index, size_t line) {
    const size_t at = (tile.offset + index * tile.stride + line * tile.line_stride) * step;
    double* copy = tile.copies + line * tile.pitch + index * parts;
    for (size_t part = 0; part < parts; ++part) {
      if constexpr (is_store) {
        planes[part][at] = static_cast<T>(copy[part] * scale);
      } else {
        copy[part] = static_cast<double>(planes[part][at]);
      }
    }
  };
  if (tile.lines == 1) {
    for (size_t index = 0; index < tile.length; ++index) move(index, 0);
    return;
  }
  for (size_t index = 0; index < tile.length; ++index) {
#pragma clang loop vectorize(disable) unroll(disable)
    for (size_t line = 0; line < tile.lines; ++line) move(index, line);
  }
}

template <bool is_store>
void copy_tile(const View& view, const Tile& tile, double scale = 1) {
  const auto as = [&]<class T>(T) {
    view.imaginary == nullptr ? copy_tile<T, is_store, 1>(view, tile, scale)
                              : copy_tile<T, is_store, 2>(view, tile, scale);
  };
  if (view.precision == Precision::half) return as(_Float16{});
  view.precision == Precision::single ? as(0.0F) : as(0.0);
}

/// Whether the view's lines along the axis already have the form that LineTransform takes.
bool needs_no_copy(const View& view, size_t axis) {
  return view.precision == Precision::double_ && view.strides[axis] == 1 && !view.is_planar();
}

double* start_of(const View& view, size_t offset) {
  return reinterpret_cast<double*>(view.real + offset * view.element_bytes());
}

}  // namespace

/// The transforms of all the lines along one axis.
class CpuTransform::Pass {
 public:
  Pass(Kind kind, size_t axis, size_t length)
      : kind_(kind),
        axis_(axis),
        length_(length),
        pitch_(2 * length + 8) {  // The padding spreads a tile over the cache.
    idle_.push_back(std::make_unique<Worker>(kind, length));
  }

  void run(const View& from, const View& to, double scale) {
    std::array<size_t, kAxes - 1> others{};
    for (size_t index = 0; index < others.size(); ++index) others[index] = index < axis_ ? index : index + 1;
    std::ranges::sort(others, {}, [&](size_t axis) { return from.counts[axis] == 1 ? SIZE_MAX : from.strides[axis]; });
    const bool is_tiled = (from.strides[axis_] != 1 || to.strides[axis_] != 1) && length_ <= kLongestTiledLine;
    const Job job{from, to, scale, others, is_tiled ? kTileLines : 1};

    const size_t tiles = job.tiles_across() * from.counts[others[1]] * from.counts[others[2]];
    const size_t task_tiles = std::max<size_t>(kTaskElements / (length_ * job.tile_lines), 1);
    libraries::parallel_for(tiles, task_tiles, [&](size_t begin, size_t end) {
      std::unique_ptr<Worker> worker = take_worker();
      worker->copies.resize(std::max(worker->copies.size(), 2 * job.tile_lines * pitch_));
      for (size_t tile = begin; tile < end && !libraries::is_exiting(); ++tile) run_tile(job, tile, *worker);
      const std::lock_guard lock(mutex_);
      idle_.push_back(std::move(worker));
    });
  }

 private:
  struct Worker {
    Worker(Kind kind, size_t length) : transform(kind, length) {}

    LineTransform transform;
    std::vector<double> copies;
  };

  struct Job {
    size_t tiles_across() const { return (from.counts[others[0]] + tile_lines - 1) / tile_lines; }

    const View &from, &to;
    double scale;
    std::array<size_t, kAxes - 1> others;  // The other axes. A tile's lines are neighbours along the first.
    size_t tile_lines;
  };

  std::unique_ptr<Worker> take_worker() {
    if (const std::lock_guard lock(mutex_); !idle_.empty()) {
      std::unique_ptr<Worker> worker = std::move(idle_.back());
      idle_.pop_back();
      return worker;
    }
    return std::make_unique<Worker>(kind_, length_);
  }

  void run_tile(const Job& job, size_t index, Worker& worker) const {
    const auto [across, middle, outer] = job.others;
    const size_t first = index % job.tiles_across() * job.tile_lines, rest = index / job.tiles_across();
    const auto tile_of = [&](const View& view, double* copies) {
      return Tile{.offset = first * view.strides[across] + rest % view.counts[middle] * view.strides[middle] +
                            rest / view.counts[middle] * view.strides[outer],
                  .stride = view.strides[axis_],
                  .line_stride = view.strides[across],
                  .length = view.counts[axis_],
                  .lines = std::min(job.tile_lines, view.counts[across] - first),
                  .copies = copies,
                  .pitch = pitch_};
    };
    const Tile input = tile_of(job.from, worker.copies.data());
    const Tile output = tile_of(job.to, worker.copies.data() + job.tile_lines * pitch_);
    const bool writes_directly = needs_no_copy(job.to, axis_) && job.scale == 1;
    const bool reads_directly = needs_no_copy(job.from, axis_) && !(writes_directly && job.from.real == job.to.real);

    if (!reads_directly) copy_tile<false>(job.from, input);
    for (size_t line = 0; line < input.lines; ++line) {
      const auto place = [&](bool is_direct, const View& view, const Tile& tile) {
        return is_direct ? start_of(view, tile.offset + line * tile.line_stride) : tile.copies + line * tile.pitch;
      };
      worker.transform.run(place(reads_directly, job.from, input), place(writes_directly, job.to, output));
    }
    if (!writes_directly) copy_tile<true>(job.to, output, job.scale);
  }

  const Kind kind_;
  const size_t axis_, length_, pitch_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

// The real pass is along the first axis, so it comes first going forwards and last going backwards.
CpuTransform::CpuTransform(const Problem& problem) : problem_(problem) {
  passes_.push_back(std::make_unique<Pass>(problem.kind, 0, problem.lengths[0]));
  for (size_t axis = 1; axis < problem.rank; ++axis) {
    if (problem.lengths[axis] == 1) continue;
    const Kind kind = is_inverse(problem.kind) ? Kind::inverse : Kind::forward;
    passes_.push_back(std::make_unique<Pass>(kind, axis, problem.lengths[axis]));
  }
  if (problem.kind == Kind::real_inverse) std::ranges::reverse(passes_);
}

CpuTransform::~CpuTransform() = default;

void CpuTransform::run(const View& input, const View& output) {
  const bool ends_real = problem_.kind == Kind::real_inverse;
  const bool is_in_place = rows_coincide(input, output);
  const bool is_safe = is_in_place || !overlap(input, output);  // No line's result lands on another line's input.
  if (is_safe && passes_.size() == 1) return passes_.front()->run(input, output, problem_.scale);

  // Between passes the data is complex. It lies in the program's memory if that can hold it without loss.
  View spectrum = ends_real ? input : output;
  std::unique_ptr<char[]> scratch;
  if (!(ends_real ? is_in_place : is_safe) || problem_.precision == Precision::half) {
    const Side side = ends_real ? Side::input : Side::output;
    const Problem packed = problem_.simplified();
    if (const std::lock_guard lock(mutex_); spare_spectrum_) scratch = std::move(spare_spectrum_);
    if (!scratch) scratch = std::make_unique_for_overwrite<char[]>(span_of(packed.view(side, {})));
    spectrum = packed.view(side, {scratch.get()});
  }

  if (passes_.size() == 1) {
    Pass copy(Kind::forward, 1, 1);  // A transform of length 1 only copies.
    (ends_real ? copy : *passes_.front()).run(input, spectrum, 1);
    (ends_real ? *passes_.front() : copy).run(spectrum, output, problem_.scale);
  } else {
    passes_.front()->run(input, spectrum, 1);
    if (passes_.size() == 3) passes_[1]->run(spectrum, spectrum, 1);
    passes_.back()->run(spectrum, output, problem_.scale);
  }
  if (const std::lock_guard lock(mutex_); scratch) spare_spectrum_ = std::move(scratch);
}

}  // namespace heddle::fft
