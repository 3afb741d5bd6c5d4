@__omp_offloading_e2a5936e_0_f_l9_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 0, i32 1, i32 0, i32 0, i32 0 }, ptr @.ident, ptr @__omp_offloading_e2a5936e_0_f_l9_dynamic_environment }

define weak_odr protected ptx_kernel void @__omp_offloading_e2a5936e_0_f_l9(ptr %launch.environment) {
entry:
  %captures = alloca [1 x ptr]
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_e2a5936e_0_f_l9_kernel_environment, ptr %launch.environment)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  %count.shared = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  store i32 42, ptr %count.shared
  %1 = getelementptr inbounds ptr, ptr %captures, i64 0
  store ptr %count.shared, ptr %1
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @.ident2)
  call void @__kmpc_parallel_60(ptr @.ident2, i32 %omp_global_thread_num, i32 1, i32 -1, i32 -1, ptr @f_parallel, ptr @f_parallel_wrapper, ptr %captures, i64 1, i32 0)
  call void @__kmpc_free_shared(ptr %count.shared, i64 4)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}
