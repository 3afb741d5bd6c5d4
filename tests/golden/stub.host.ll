@.__omp_offloading_af3b11fa_0_f_l6.region_id = internal constant ptr @__ompc_hosted_device
@.offloading.entry.__omp_offloading_af3b11fa_0_f_l6 = weak constant %struct.__tgt_offload_entry { i64 0, i16 1, i16 1, i32 0, ptr @.__omp_offloading_af3b11fa_0_f_l6.region_id, ptr @.offloading.entry_name, i64 0, i64 0, ptr null }, section "llvm_offload_entries"

define dso_local void @f() {
entry:
  %kernel_args = alloca %struct.__tgt_kernel_arguments
  %0 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 0
  store i32 3, ptr %0
  %1 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 1
  store i32 0, ptr %1
  %2 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 2
  store ptr null, ptr %2
  %3 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 3
  store ptr null, ptr %3
  %4 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 4
  store ptr null, ptr %4
  %5 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 5
  store ptr null, ptr %5
  %6 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 6
  store ptr null, ptr %6
  %7 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 7
  store ptr null, ptr %7
  %8 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 8
  store i64 0, ptr %8
  %9 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 9
  store i64 0, ptr %9
  %10 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 10
  store [3 x i32] zeroinitializer, ptr %10
  %11 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 11
  store [3 x i32] zeroinitializer, ptr %11
  %12 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 12
  store i32 0, ptr %12
  %13 = call i32 @__tgt_target_kernel(ptr @.ident, i64 -1, i32 0, i32 0, ptr @.__omp_offloading_af3b11fa_0_f_l6.region_id, ptr %kernel_args)
  %14 = icmp ne i32 %13, 0
  br i1 %14, label %omp_offload.failed, label %omp_offload.cont

omp_offload.failed:
  call void @__ompc_run_on_host(ptr @__omp_offloading_af3b11fa_0_f_l6, ptr null, i32 0)
  br label %omp_offload.cont

omp_offload.cont:
  ret void
}
