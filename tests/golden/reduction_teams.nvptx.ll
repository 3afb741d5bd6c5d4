define weak_odr protected ptx_kernel void @__omp_offloading_ce4a9022_0_f_l6(ptr %launch.environment, ptr %sum, ptr %reduction.buffer) {
entry:
  %sum.addr = alloca i32
  %partial = alloca i32
  %received = alloca [4 x i8]
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_ce4a9022_0_f_l6_kernel_environment, ptr %launch.environment)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  store i32 0, ptr %sum.addr
  %sum1 = load i32, ptr %sum.addr
  %sum2 = add nsw i32 %sum1, 1
  store i32 %sum2, ptr %sum.addr
  %sum3 = load i32, ptr %sum.addr
  store i32 %sum3, ptr %partial
  call void @__ompc_reduce_teams(ptr @.ident1, ptr %sum, ptr %partial, i64 1, i64 4, ptr @combine, ptr %received, ptr %reduction.buffer, i32 0, i64 0)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}
