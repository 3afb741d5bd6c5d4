@__omp_offloading_37f3968c_0_sum_of_l9_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 0, i32 1, i32 0, i32 0, i32 0 }, ptr @.ident, ptr @__omp_offloading_37f3968c_0_sum_of_l9_dynamic_environment }

define weak_odr protected ptx_kernel void @__omp_offloading_37f3968c_0_sum_of_l9(ptr %launch.environment, ptr %sum, i32 %n, ptr %x, ptr %reduction.buffer, i32 %i.first, i32 %i.negated.size, i32 %i.multiplier, i32 %i.shift, i32 %slab.count) {
entry:
  %n.addr = alloca i32
  %x.addr = alloca ptr
  %sum.addr = alloca double
  %i.addr = alloca i32
  %partial = alloca double
  %received = alloca [8 x i8]
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_37f3968c_0_sum_of_l9_kernel_environment, ptr %launch.environment)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  store i32 %n, ptr %n.addr
  store ptr %x, ptr %x.addr
  %n1 = load i32, ptr %n.addr
  %span = sub i32 %n1, 0
  %runs = icmp slt i32 0, %n1
  %1 = select i1 %runs, i32 %span, i32 0
  %i.count = zext i32 %1 to i64
  store double 0.000000e+00, ptr %sum.addr
  %2 = call i32 @__ompc_grid_thread()
  %3 = call i32 @__ompc_grid_threads()
  br label %iteration.test

iteration.test:
  %iteration = phi i32 [ %2, %user_code.entry ], [ %iteration.next, %iteration.body ]
  %4 = icmp ult i32 %iteration, %slab.count
  br i1 %4, label %iteration.body, label %iteration.end

iteration.body:
  %5 = zext i32 %iteration to i64
  %6 = trunc i64 %5 to i32
  store i32 %6, ptr %i.addr
  %x2 = load ptr, ptr %x.addr
  %i = load i32, ptr %i.addr
  %converted = sext i32 %i to i64
  %element.addr = getelementptr inbounds double, ptr %x2, i64 %converted
  %element = load double, ptr %element.addr
  %sum3 = load double, ptr %sum.addr
  %sum4 = fadd contract double %sum3, %element
  store double %sum4, ptr %sum.addr
  %iteration.next = add nuw i32 %iteration, %3
  br label %iteration.test

iteration.end:
  %sum5 = load double, ptr %sum.addr
  store double %sum5, ptr %partial
  call void @__ompc_reduce_grid(ptr @.ident1, ptr %sum, ptr %partial, i64 1, i64 8, ptr @combine, ptr %received, ptr %reduction.buffer, i32 0, i64 0)
  ret void

worker.exit:
  ret void
}

define internal void @combine(ptr %omp_out, ptr %omp_in) {
entry:
  %value = load double, ptr %omp_out
  %value1 = load double, ptr %omp_in
  %sum = fadd contract double %value, %value1
  store double %sum, ptr %omp_out
  ret void
}
