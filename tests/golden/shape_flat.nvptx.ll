@__omp_offloading_948e58f3_0_f_l7_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 0, i32 1, i32 0, i32 0, i32 0 }, ptr @.ident, ptr @__omp_offloading_948e58f3_0_f_l7_dynamic_environment }

define weak_odr protected ptx_kernel void @__omp_offloading_948e58f3_0_f_l7(ptr %launch.environment, ptr %a) {
entry:
  %a.addr = alloca ptr
  %i.addr = alloca i32
  %is.last = alloca i32
  %chunk.first = alloca i64
  %chunk.last = alloca i64
  %chunk.stride = alloca i64
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_948e58f3_0_f_l7_kernel_environment, ptr %launch.environment)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  store ptr %a, ptr %a.addr
  store i64 0, ptr %chunk.first
  store i64 999, ptr %chunk.last
  store i64 1, ptr %chunk.stride
  call void @__ompc_grid_static_init(ptr %chunk.first, ptr %chunk.last, ptr %chunk.stride, i64 1)
  %first = load i64, ptr %chunk.first
  %1 = load i64, ptr %chunk.last
  %first.end = add i64 %1, 1
  %stride = load i64, ptr %chunk.stride
  br label %iteration.test

iteration.test:
  %iteration = phi i64 [ %first, %user_code.entry ], [ %iteration.next, %iteration.body ]
  %2 = icmp ult i64 %iteration, 1000
  br i1 %2, label %iteration.body, label %iteration.end

iteration.body:
  %3 = trunc i64 %iteration to i32
  store i32 %3, ptr %i.addr
  %a1 = load ptr, ptr %a.addr
  %i = load i32, ptr %i.addr
  %converted = sext i32 %i to i64
  %element.addr = getelementptr inbounds i32, ptr %a1, i64 %converted
  %i2 = load i32, ptr %i.addr
  store i32 %i2, ptr %element.addr
  %iteration.next = add nuw i64 %iteration, %stride
  br label %iteration.test

iteration.end:
  ret void

worker.exit:
  ret void
}
