#include "compiler/pipelines.h"

#include "compiler/cpu/vector/layout.h"
#include "support/error.h"

namespace heddle::compiler {

using enum Pass;

namespace {

/// Afterwards every call is direct, every function but the kernel is internal, and nothing is undefined but what the
/// target resolves.
void finish_linking(Compilation& compilation) {
  compilation.run({
      lower_assembly,
      reject_unsupported,
      return_large_values_in_memory,
      expand_indirect_calls,
      bind_shared_parameters,
      bind_sub_group_size,
      lower_work_group_scope,
      keep_only_reachable,
      reject_refusals,
      relax_constrained_arithmetic,
      narrow_long_doubles,
      expand_intrinsics,
      mark_flushes,
      link_device_library,
      keep_only_reachable,
      reject_undefined,
      reject_wide_atomics,
      drop_front_end_choices,
      bypass_cleanups,
      allow_undefined_shuffle_values,
      settle_debug_information,
  });
}

/// The passes that both CPU modes share. No later pass changes a result, so the modes agree bit for bit.
void optimize_for_cpu(Compilation& compilation) {
  const CompileOptions options = compilation.options();
  if (!options.portable_math) compilation.run({refine_estimates});
  if (options.cpu.checking != Checking::none) {
    // `instrument` inlines, lowers atomics and orders lanes itself, since it must tag some accesses first.
    compilation.run({instrument, make_thread_function, localize_address_tables});
  } else {
    compilation.run({make_thread_function, inline_into_kernel, lower_atomics, localize_address_tables, order_lanes});
  }
  compilation.run({
      outline_regions,
      optimize_thread,
      inline_regions,
      lower_flushes,
      realign_locals,
      lower_traps,
      keep_only_reachable,
      pass_position_to_callees,
      give_way_before_reuse,
      make_arithmetic_total,
      fuse_multiply_adds,
  });
  // A known block shape unrolls loops and folds products, which changes what is fused. So code that must round alike
  // for every shape learns its shape only now.
  if (options.cpu.rounds_alike) compilation.run({drop_fast_math});
  if (options.cpu.block != options.cpu.early_block())
    compilation.run({bind_block_shape, outline_regions, optimize_thread, inline_regions});
  compilation.run({normalize_control_flow});
}

void vectorize(Compilation& compilation) {
  compilation.run({
      // These still work on one thread's code.
      plan_layout,
      insert_yields,
      expand_short_transfers,
      apply_layout,
      normalize_control_flow,
      drop_hints,
      outline_lane_loops,
      lower_private_memory,
      tidy_thread,
      normalize_control_flow,
      group_members,
      mark_streaming_stores,
      prefetch_next_block,
      // These work on one chunk's code.
      linearize,
      inline_lane_loops,
      tidy_chunk,
      // These work on a whole block's code.
      schedule_chunks,
      optimize_block,
      split_into_registers,
      blend_stores,
  });
}

void lower_for_gpu(Compilation& compilation) {
  compilation.run({
      bind_wide_warps,
      inline_into_kernel,
      lower_atomics,
      localize_address_tables,
      order_lanes,
      merge_dynamic_shared,
      weaken_restrict,
      strip_debug_information,  // With it, the driver would not optimise.
      outline_regions,
      tidy_kernel,
      inline_regions,
      schedule_lanes_in_software,
      lower_lane_order,
      inline_primitives,
      pass_large_values_by_address,
      lower_global_offsets,
      leave_constant_space,
      settle_names,
      widen_empty_parameters,
      free_pure_assembly,
      outline_regions,
      optimize_for_gpu,
      inline_regions,
      widen_small_copies,
      // Again, for the tables that the optimiser has made from switches.
      localize_address_tables,
      lower_flushes,
      realign_locals,
      use_allowed_error,
  });
  if (compilation.options().portable_math)
    compilation.run({make_arithmetic_total});  // An NVIDIA GPU would convert a NaN to the lowest long, not to 0.
  compilation.run({
      expand_wide_integers,
      lower_variable_table,
      place_shared_memory,
      expand_pointer_masks,
      define_remainders_by_zero,
      keep_atomic_subnormals,
      order_and_scope_atomics,
      converge_warp_operations,
      reconverge_after_recursion,
      hide_wrapping_indices,
      link_services,
  });
}

}  // namespace

void run_pipeline(Compilation& compilation) {
  finish_linking(compilation);
  if (compilation.options().target == Target::cuda) return lower_for_gpu(compilation);
  optimize_for_cpu(compilation);
  compilation.run({choose_mode});
  if (compilation.options().cpu.mode == CpuMode::vector) {
    vectorize(compilation);
  } else {
    compilation.run({lower_to_fibers});
  }
  compilation.run({lower_estimates, bind_context, tidy_entry, expand_wide_integers, export_entry, split_long_functions,
                   remove_repetition});
}

void run_alone(Compilation& compilation, Pass pass) {
  const PassInfo& info = info_of(pass);
  const Stage stage = compilation.stage();
  const bool needs_scalar_code = info.needs >= Stage::normalized && info.needs <= Stage::laid_out;
  if ((info.makes != Stage::same && stage >= info.makes) || (needs_scalar_code && stage >= Stage::chunk))
    fail(Status::invalid_value, "error: the IR is past the stage at which {} runs", info.name);

  const auto lacks = [&](Stage wanted) { return info.needs >= wanted && compilation.stage() < wanted; };
  if (lacks(Stage::thread) || pass == make_thread_function) {
    require(compilation.kernel().getReturnType()->isVoidTy(), Status::invalid_value, "error: a kernel returns void");
    // A hand-written file has not been packed or linked, which would have left only direct calls.
    compilation.run({dissolve_aliases, number_function_addresses, expand_indirect_calls, keep_only_reachable});
    // Clang's output names an NVIDIA processor, for which LLVM cannot describe an x86 function.
    if (compilation.kernel().hasFnAttribute("target-cpu")) compilation.run({drop_front_end_choices});
    if (pass != make_thread_function) compilation.run({make_thread_function});
    if (info.needs > Stage::thread || pass == bind_context) compilation.run({pass_position_to_callees});
  }
  if (info.needs == Stage::bound) {
    if (lacks(Stage::bound)) compilation.run({bind_context});
    return compilation.run({pass});
  }
  if (info.needs >= Stage::normalized && stage < Stage::chunk) compilation.run({normalize_control_flow});
  if (lacks(Stage::planned) && !compilation.kernel().hasFnAttribute(cpu::kLayoutAttribute))
    compilation.run({plan_layout});
  if (lacks(Stage::laid_out)) compilation.run({apply_layout, normalize_control_flow});
  if (lacks(Stage::chunk) || pass == linearize) compilation.run({lower_private_memory});
  if (lacks(Stage::chunk)) compilation.run({linearize, tidy_chunk});
  compilation.run({pass});
}

}  // namespace heddle::compiler
