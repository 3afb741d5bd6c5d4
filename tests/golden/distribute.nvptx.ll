define weak_odr protected ptx_kernel void @__omp_offloading_96e84b3b_0_f_l5(ptr %launch.environment, ptr %a) {
entry:
  %a.addr = alloca ptr
  %i.addr = alloca i32
  %is.last = alloca i32
  %chunk.first = alloca i64
  %chunk.last = alloca i64
  %chunk.stride = alloca i64
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_96e84b3b_0_f_l5_kernel_environment, ptr %launch.environment)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  store ptr %a, ptr %a.addr
  store i64 0, ptr %chunk.first
  store i64 999, ptr %chunk.last
  store i64 1, ptr %chunk.stride
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @.ident1)
  call void @__kmpc_distribute_static_init_8u(ptr @.ident1, i32 %omp_global_thread_num, i32 91, ptr %is.last, ptr %chunk.first, ptr %chunk.last, ptr %chunk.stride, i64 1, i64 1)
  %first = load i64, ptr %chunk.first
  %1 = load i64, ptr %chunk.last
  %first.end = add i64 %1, 1
  %stride = load i64, ptr %chunk.stride
  %2 = trunc i64 %first to i32
  %3 = trunc i64 %stride to i32
  br label %iteration.test

iteration.test:
  %iteration = phi i32 [ %2, %user_code.entry ], [ %iteration.next, %iteration.body ]
  %4 = icmp ult i32 %iteration, 1000
  br i1 %4, label %iteration.body, label %iteration.end

iteration.body:
  %5 = zext i32 %iteration to i64
  %6 = trunc i64 %5 to i32
  store i32 %6, ptr %i.addr
  %a1 = load ptr, ptr %a.addr
  %i = load i32, ptr %i.addr
  %converted = sext i32 %i to i64
  %element.addr = getelementptr inbounds i32, ptr %a1, i64 %converted
  %i2 = load i32, ptr %i.addr
  store i32 %i2, ptr %element.addr
  %iteration.next = add nuw i32 %iteration, %3
  br label %iteration.test

iteration.end:
  %omp_global_thread_num3 = call i32 @__kmpc_global_thread_num(ptr @.ident1)
  call void @__kmpc_distribute_static_fini(ptr @.ident1, i32 %omp_global_thread_num3)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}
