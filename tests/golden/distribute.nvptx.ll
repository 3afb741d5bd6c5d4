define weak_odr protected ptx_kernel void @__omp_offloading_96e84b3b_0_f_l5(ptr %launch.environment, ptr %a) {
entry:
  %a.addr = alloca ptr
  %i.addr = alloca i32
  %is.last = alloca i32
  %chunk.first = alloca i64
  %chunk.last = alloca i64
  %chunk.stride = alloca i64
  %i.next = alloca i32
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_96e84b3b_0_f_l5_kernel_environment, ptr %launch.environment)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  store ptr %a, ptr %a.addr
  br i1 true, label %any.iterations.then, label %any.iterations.end

any.iterations.then:
  store i64 0, ptr %chunk.first
  store i64 999, ptr %chunk.last
  store i64 1, ptr %chunk.stride
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @.ident1)
  call void @__kmpc_distribute_static_init_8u(ptr @.ident1, i32 %omp_global_thread_num, i32 92, ptr %is.last, ptr %chunk.first, ptr %chunk.last, ptr %chunk.stride, i64 1, i64 0)
  %first = load i64, ptr %chunk.first
  %1 = load i64, ptr %chunk.last
  %first.end = add i64 %1, 1
  %stride = load i64, ptr %chunk.stride
  %2 = call i64 @llvm.umin.i64(i64 %first, i64 %first.end)
  %length = sub nuw i64 %first.end, %2
  %3 = trunc i64 %2 to i32
  store i32 %3, ptr %i.next
  br label %omp_i.preheader

omp_i.preheader:
  br label %omp_i.header

omp_i.header:
  %omp_i.iv = phi i64 [ 0, %omp_i.preheader ], [ %omp_i.next, %omp_i.inc ]
  br label %omp_i.cond

omp_i.cond:
  %omp_i.cmp = icmp ult i64 %omp_i.iv, %length
  br i1 %omp_i.cmp, label %omp_i.body, label %omp_i.exit

omp_i.body:
  %value = load i32, ptr %i.next
  store i32 %value, ptr %i.addr
  %4 = add nsw i32 %value, 1
  store i32 %4, ptr %i.next
  %iteration = add nuw i64 %2, %omp_i.iv
  %a1 = load ptr, ptr %a.addr
  %i = load i32, ptr %i.addr
  %converted = sext i32 %i to i64
  %element.addr = getelementptr inbounds i32, ptr %a1, i64 %converted
  %i2 = load i32, ptr %i.addr
  store i32 %i2, ptr %element.addr
  br label %omp_i.inc

omp_i.inc:
  %omp_i.next = add nuw i64 %omp_i.iv, 1
  br label %omp_i.header

omp_i.exit:
  br label %omp_i.after

omp_i.after:
  %omp_global_thread_num3 = call i32 @__kmpc_global_thread_num(ptr @.ident1)
  call void @__kmpc_distribute_static_fini(ptr @.ident1, i32 %omp_global_thread_num3)
  br label %any.iterations.end

any.iterations.end:
  call void @__kmpc_target_deinit()
  ret void

worker.exit:
  ret void
}
