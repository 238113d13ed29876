// SYCL 1.2.1's program, which is a kernel bundle that changes its state in place.
#pragma once

#include <sycl/kernel_bundle.hpp>

namespace sycl {

enum class program_state { none, compiled, linked };

class program {
 public:
  explicit program(const context& syclContext, const property_list& propList = {})
      : program(syclContext, syclContext.get_devices(), propList) {}
  program(const context& syclContext, const std::vector<device>& deviceList, const property_list& = {})
      : state_(std::make_shared<State>(State{syclContext, deviceList})) {}

  /// Links the programs into a new one.
  explicit program(const std::vector<program>& programList, const std::string& linkOptions = {})
      : program(first_of(programList).get_context(), programList.front().get_devices()) {
    for (const program& part : programList) {
      part.need(program_state::compiled);
      state_->kernels.insert(state_->kernels.end(), part.state_->kernels.begin(), part.state_->kernels.end());
    }
    state_->stage = program_state::compiled;
    link(linkOptions);
  }

  template <class KernelT>
  void compile_with_kernel_type(const std::string& compileOptions = {}) {
    need(program_state::none);
    state_->kernels = {get_kernel_id<KernelT>()};
    state_->compile_options = compileOptions;
    state_->stage = program_state::compiled;
  }

  template <class KernelT>
  void build_with_kernel_type(const std::string& buildOptions = {}) {
    compile_with_kernel_type<KernelT>(buildOptions);
    link(buildOptions);
  }

  void link(const std::string& linkOptions = {}) {
    need(program_state::compiled);
    state_->bundle = get_kernel_bundle<bundle_state::executable>(state_->owner, state_->devices, state_->kernels);
    state_->link_options = linkOptions;
    state_->stage = program_state::linked;
  }

  template <class KernelT>
  bool has_kernel() const {
    need(program_state::linked);
    return state_->bundle->has_kernel<KernelT>();
  }

  template <class KernelT>
  kernel get_kernel() const {
    need(program_state::linked);
    return state_->bundle->get_kernel<KernelT>();
  }

  context get_context() const { return state_->owner; }
  std::vector<device> get_devices() const { return state_->devices; }
  program_state get_state() const { return state_->stage; }
  std::string get_compile_options() const { return state_->compile_options; }
  std::string get_link_options() const { return state_->link_options; }
  std::string get_build_options() const { return state_->compile_options; }
  bool is_host() const { return false; }

  friend bool operator==(const program& left, const program& right) { return left.state_ == right.state_; }
  friend bool operator!=(const program& left, const program& right) { return !(left == right); }

 private:
  struct State {
    context owner;
    std::vector<device> devices;
    program_state stage = program_state::none;
    std::vector<kernel_id> kernels = {};
    std::optional<kernel_bundle<bundle_state::executable>> bundle = {};
    std::string compile_options = {};
    std::string link_options = {};
  };

  static const program& first_of(const std::vector<program>& programs) {
    if (programs.empty()) detail::throw_error(errc::invalid, "there are no programs to link");
    return programs.front();
  }

  void need(program_state stage) const {
    if (state_->stage != stage) detail::throw_error(errc::invalid, "the program is not in the state for that");
  }

  std::shared_ptr<State> state_;
};

}  // namespace sycl
