@__omp_offloading_12f0dbc9_0_f_l8_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 0, i32 1, i32 1, i32 0, i32 0 }, ptr @.ident, ptr @__omp_offloading_12f0dbc9_0_f_l8_dynamic_environment }

define weak_odr protected ptx_kernel void @__omp_offloading_12f0dbc9_0_f_l8(ptr %launch.environment) {
entry:
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_12f0dbc9_0_f_l8_kernel_environment, ptr %launch.environment)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  call void @prepare()
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @.ident2)
  call void @__kmpc_parallel_60(ptr @.ident2, i32 %omp_global_thread_num, i32 1, i32 -1, i32 -1, ptr @f_parallel, ptr @f_parallel_wrapper, ptr null, i64 0, i32 0)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}

define internal void @f_parallel(ptr %thread, ptr %bound.thread, ptr %captures) {
entry:
  call void @work()
  ret void
}

define internal void @f_parallel_wrapper(i16 zeroext %level, i32 %thread) {
entry:
  %thread.addr = alloca i32
  %captures.addr = alloca ptr
  store i32 %thread, ptr %thread.addr
  call void @__kmpc_get_shared_variables(ptr %captures.addr)
  %captures = load ptr, ptr %captures.addr
  call void @f_parallel(ptr %thread.addr, ptr %thread.addr, ptr %captures)
  ret void
}
