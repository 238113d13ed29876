// Fuzzes the driver's readers of arguments, response files, diagnostics and make rules.
#include "driver/dependencies.h"
#include "driver/diagnostics.h"
#include "driver/invocation.h"
#include "driver/link.h"
#include "driver/output.h"
#include "driver/passes.h"
#include "driver/response_file.h"
#include "fuzzer.h"

namespace heddle::driver {
namespace {

void plan_commands(const Invocation& invocation) {
  CommandLine paths;
  for (const Input& input : invocation.inputs) {
    paths.push_back(input.path);
    if (input.kind != InputKind::single_source && input.kind != InputKind::host_source) continue;
    output_path(invocation, input);
    if (paths.size() > 2) continue;  // More of the same would only be slow.
    for (const Side side : {Side::host, Side::device}) pass_command(invocation, input, side, "id");
  }
  expect(link_command(invocation, paths).size() > paths.size(), "every input reaches the linker");
}

}  // namespace
}  // namespace heddle::driver

/// The input is a response file. It also stands for what clang writes.
void heddle::fuzz(std::string_view input) {
  using namespace driver;
  const CommandLine arguments = split_response_file(input);
  expect(split_response_file(response_file_text(arguments)) == arguments, "a response file keeps its arguments");

  Invocation invocation;
  try {
    invocation = parse_invocation(arguments, input.size() % 2 == 0 ? Personality::hipcc : Personality::heddlexx);
  } catch (const Error& error) {
    expect(error.status() == Status::invalid_value || error.status() == Status::not_supported, "a refusal is clear");
  }
  plan_commands(invocation);

  DependencyList dependencies;
  dependencies.add_rule(input, "/own");
  expect(dependencies.rule({"target"}, true).starts_with("target:"), "a rule begins with its target");
  DiagnosticFilter filter;
  const size_t first = filter.unseen(input).size();
  expect(filter.unseen(input).size() <= first, "a second pass adds no diagnostic");
}
