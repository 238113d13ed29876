// Writes a HIP program of random kernels and their expected results, one kernel for each seed.
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "generator.h"
#include "interpret.h"
#include "print.h"

namespace random_kernels {
namespace {

const std::map<std::string, Feature> kFeatures = {{"barriers", Feature::barriers},
                                                  {"calls", Feature::calls},
                                                  {"exchanges", Feature::exchanges},
                                                  {"jumps", Feature::jumps},
                                                  {"locks", Feature::locks},
                                                  {"volatile-exchanges", Feature::volatile_exchanges},
                                                  {"waits-across-warps", Feature::waits_across_warps},
                                                  {"waits-in-warp", Feature::waits_in_warp},
                                                  {"warp-operations", Feature::warp_operations},
                                                  {"wrapping", Feature::wrapping}};

int usage() {
  std::cerr << "Usage: generate_kernels FIRST_SEED COUNT FILE [KIND,...]\nThe kinds of code that can be left out:";
  for (const auto& [name, feature] : kFeatures) std::cerr << ' ' << name;
  std::cerr << '\n';
  return 2;
}

std::string in_hexadecimal(const std::vector<uint8_t>& bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text = "\"";
  for (const uint8_t byte : bytes) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text + "\"";
}

/// Writes the arrays that a Case of harness.h points to.
void write_expectations(std::ostream& out, const Kernel& kernel) {
  out << "const Output outputs_" << kernel.seed << "[] = {";
  unsigned offset = 0;
  for (const Array& array : kernel.arrays) {
    if (array.space != Space::global) continue;
    out << "{\"" << array.name << "\", " << offset << ", " << array.length << ", " << bytes_of(array.scalar) << ", "
        << array.per_thread << "}, ";
    offset += array.padded_bytes();
  }
  out << "};\nconst Launch launches_" << kernel.seed << "[] = {\n";
  for (const Shape& shape : kernel.shapes) {
    const std::vector<uint8_t> for_32 = interpret(kernel, shape, 32);
    const std::vector<uint8_t> for_64 = interpret(kernel, shape, 64);
    out << "  {" << shape.x << ", " << shape.y << ", " << shape.z << ", " << in_hexadecimal(for_32) << ", "
        << (for_64 == for_32 ? "nullptr" : in_hexadecimal(for_64)) << "},\n";
  }
  out << "};\n";
}

void write_program(std::ostream& out, unsigned first_seed, unsigned count, const std::set<Feature>& left_out) {
  std::ostringstream expectations, cases;
  out << "#include \"device.h\"\n\n";
  for (unsigned seed = first_seed; seed != first_seed + count; ++seed) {
    const Kernel kernel = Generator(seed, left_out).generate();
    out << print(kernel) << '\n';
    write_expectations(expectations, kernel);
    cases << "  {\"" << name_of(kernel) << "\", " << seed << ", " << name_of(kernel) << ", " << kernel.argument
          << ", outputs_" << seed << ", launches_" << seed << "},\n";
  }
  // The device pass has no use for the rest, which is long.
  out << "#ifndef __HIP_DEVICE_COMPILE__\n#include \"harness.h\"\n\nnamespace random_kernels {\n"
      << expectations.str() << "const Case cases[] = {\n"
      << cases.str() << "};\nstd::span<const Case> all_cases() { return cases; }\n}\n#endif\n";
}

int run(const std::vector<std::string>& arguments) {
  if (arguments.size() != 3 && arguments.size() != 4) return usage();
  unsigned first_seed = 0, count = 0;
  if (!(std::istringstream(arguments[0]) >> first_seed) || !(std::istringstream(arguments[1]) >> count) || count == 0) {
    return usage();
  }
  std::set<Feature> left_out;
  std::istringstream names(arguments.size() == 4 ? arguments[3] : "");
  for (std::string name; std::getline(names, name, ',');) {
    if (!kFeatures.contains(name)) return usage();
    left_out.insert(kFeatures.at(name));
  }
  std::ofstream file(arguments[2]);
  write_program(file, first_seed, count, left_out);
  if (file.flush()) return 0;
  std::cerr << "generate_kernels: cannot write " << arguments[2] << '\n';
  return 1;
}

}  // namespace
}  // namespace random_kernels

int main(int argc, char** argv) { return random_kernels::run({argv + 1, argv + argc}); }
