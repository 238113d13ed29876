#include "libraries/hipblas/openblas.h"

#include <dlfcn.h>
#include <heddle/bfloat16_bits.h>
#include <unistd.h>

#include <atomic>
#include <bit>
#include <string>
#include <thread>
#include <utility>

#include "core/device/device.h"
#include "libraries/common/private_library.h"
#include "libraries/hipblas/words.h"
#include "support/error.h"
#include "support/neutral_thread.h"
#include "support/prefix.h"
#include "support/settings.h"
#include "support/thread.h"

namespace heddle::blas {
namespace {

using libraries::load_private_copy;

void* library() {
  static const jit::Library& loaded = *new jit::Library([] {
    // OpenBLAS starts up to one thread for each CPU as it loads, and ends the process if it cannot.
    const NeutralThread inherited;
    require(can_start_threads(std::max(settings().threads, CpuSet::of_process().count()) - 1), Status::system,
            "the system cannot start OpenBLAS's threads");
    jit::Library found = load_private_copy("libopenblas.so.0");
    const std::string cause = found == nullptr ? dlerror() : "";
    // The self-contained archive has a copy. The system's comes first, since it may know newer processors.
    if (found == nullptr)
      found = load_private_copy((install_prefix() + "/lib/heddle/openblas/lib/libopenblas.so.0").c_str());
    if (found == nullptr) {
      fail(Status::not_found,
           "on a CPU, hipBLAS needs OpenBLAS: {}. To mend it: sudo apt-get install libopenblas0-pthread", cause);
    }
    reinterpret_cast<void (*)(int)>(dlsym(found.get(), "openblas_set_num_threads"))(int(settings().threads));
    return found;
  }());
  return loaded.get();
}

std::atomic<bool> is_exiting = false;
std::atomic<pid_t> running_in = 0;
std::atomic<int> running = 0;

// OpenBLAS frees its buffers at exit, even if a routine is still using them. This runs first, and waits for those.
[[gnu::destructor]] void finish_running_routines() {
  is_exiting = true;
  while (running != 0 && running_in == getpid()) std::this_thread::yield();
}

struct Running {
  const DefaultFloatingPoint mode;

  Running() {
    running_in = getpid();
    ++running;
  }
  ~Running() { --running; }
};

struct Half {
  uint16_t bits = 0;

  explicit Half(double value) : bits(std::bit_cast<uint16_t>(static_cast<_Float16>(value))) {}

  // Converted inline, because without F16C the compiler would call a library function for each element.
  explicit operator double() const {
    const uint32_t magnitude = uint32_t(bits & 0x7fff) << 13;
    const float value = magnitude >= 0x7c00U << 13 ? std::bit_cast<float>(magnitude | 0x7f800000)
                                                   : std::bit_cast<float>(magnitude) * 0x1p112F;
    return (bits & 0x8000) != 0 ? -value : value;
  }
};

struct Bfloat16 {
  uint16_t bits = 0;

  explicit Bfloat16(double value) : bits(__heddle::round_to_bfloat16(float(value))) {}
  explicit operator double() const { return __heddle::bfloat16_to_float(bits); }
};

struct Int32 {
  int32_t value = 0;

  explicit Int32(double whole) : value(int32_t(int64_t(whole))) {}  // It wraps, as on a GPU.
  explicit operator double() const { return value; }
};

/// A temporary copy of an operand, converted to the working type and packed with no gaps between its columns.
class Converted {
 public:
  Converted(const Operand& operand, void* original)
      : operand_(operand),
        original_(original),
        storage_((operand.rows * operand.columns * size_of(operand.working_type) + 7) / 8) {
    if (operand.reads()) convert(false);
  }

  void* data() { return storage_.data(); }

  void write_back() {
    if (operand_.writes()) convert(true);
  }

 private:
  void convert(bool back) {
    switch (operand_.type) {
      case HIP_R_8I:
        return convert<int8_t>(back);
      case HIP_R_16F:
        return convert<Half>(back);
      case HIP_R_16BF:
        return convert<Bfloat16>(back);
      case HIP_R_32I:
        return convert<Int32>(back);
      case HIP_R_32F:
        return convert<float>(back);
      default:
        return convert<double>(back);
    }
  }

  template <class Stored>
  void convert(bool back) {
    is_double(operand_.working_type) ? convert<Stored, double>(back) : convert<Stored, float>(back);
  }

  template <class Stored, class Working>
  void convert(bool back) {
    auto* working = static_cast<Working*>(data());
    for (int64_t column = 0; column < operand_.columns; ++column) {
      Stored* stored = static_cast<Stored*>(original_) + column * operand_.step;
      for (int64_t row = 0; row < operand_.rows; ++row, ++working) {
        if (back) {
          stored[row] = Stored(double(*working));
        } else {
          *working = Working(double(stored[row]));
        }
      }
    }
  }

  const Operand& operand_;
  void* original_;
  std::vector<double> storage_;
};

/// Converts an argument for Fortran, which takes each enumerator as a letter and reads only the int's first byte.
int translate(Role role, int64_t value) {
  switch (role) {
    case Role::operation:
      return "NTC"[value - HIPBLAS_OP_N];
    case Role::fill:
      return "UL"[value - HIPBLAS_FILL_MODE_UPPER];
    case Role::diagonal:
      return "NU"[value - HIPBLAS_DIAG_NON_UNIT];
    case Role::side:
      return "LR"[value - HIPBLAS_SIDE_LEFT];
    default:
      return int(value);
  }
}

void* item_address(const Call& call, const Operand& operand, int64_t index) {
  void* address = call.address_of(operand);
  if (address == nullptr || operand.is_empty()) return address;
  if (!operand.is_listed) return static_cast<char*>(address) + index * operand.stride * int64_t(size_of(operand.type));
  address = static_cast<void**>(address)[index];
  if (address == nullptr || !operand.fits(address, 1)) {
    fail(Status::illegal_address, "{}: item {} of argument {} does not point to enough memory", call.routine().name,
         index, operand.position + 2);
  }
  return address;
}

void run_item(const Call& call, int64_t index) {
  std::array<int, kMaxArguments> values{};
  Item::Arguments pointers{};
  for (size_t position = 0; position < call.roles().size(); ++position) {
    values[position] = translate(call.roles()[position], call.argument(position));
    pointers[position] = &values[position];
  }
  std::vector<Converted> converted;
  for (const Operand& operand : call.operands()) {
    void*& address = pointers[operand.position] = item_address(call, operand, index);
    if (operand.type == operand.working_type || operand.is_empty()) continue;
    address = converted.emplace_back(operand, address).data();
    int& step = values[operand.step_position];
    if (operand.step_position != 0) step = int(operand.rows) * ((step > 0) - (step < 0));
  }

  Item item{call};
  // Fortran expects each letter argument's length (1) as a hidden argument at the end.
  item.arguments.fill(reinterpret_cast<void*>(1));
  for (size_t position = 0, next = 0; position < call.roles().size(); ++position) {
    if (call.roles()[position] < Role::extra) item.arguments[next++] = pointers[position];
  }
  if (call.runner() != nullptr) {
    call.runner()(item);
  } else {
    call_with_words<void>(item.find(call.fortran_name()), item.arguments);
  }
  for (Converted& operand : converted) operand.write_back();
}

}  // namespace

void load_openblas() { library(); }

LibraryCall on_openblas(const std::shared_ptr<const Call>& call, Device& device) {
  for (size_t position = 0; position < call->roles().size(); ++position) {
    require(call->roles()[position] != Role::integer || std::in_range<int>(call->argument(position)),
            Status::not_supported, "OpenBLAS takes sizes below 2^31");
  }
  return {.function = [call, &fault = device.fault()] {
    const Running guard;
    try {
      for (int64_t index = 0; index < call->items() && !fault.is_raised() && !is_exiting; ++index)
        run_item(*call, index);
    } catch (const Error& error) {
      fault.raise(Status::illegal_address, error.what());
    } catch (const std::exception&) {
      fault.raise(Status::out_of_resources, format("{} ran out of memory", call->routine().name));
    }
  }};
}

void* Item::find(std::string_view name) const {
  const hipDataType type = call.working_type();
  std::string symbol;
  for (const char letter : name) {
    if (letter == '?') {
      symbol += "sdcz"[2 * is_complex(type) + is_double(type)];
    } else if (letter != '#') {
      symbol += letter;
    } else if (is_complex(type)) {
      symbol += "sd"[is_double(type)];
    }
  }
  void* function = dlsym(library(), symbol.c_str());
  if (function == nullptr) fail(Status::not_found, "OpenBLAS lacks {}", symbol);
  return function;
}

}  // namespace heddle::blas
