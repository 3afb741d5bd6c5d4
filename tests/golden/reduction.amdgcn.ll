@__omp_offloading_37f3968c_0_sum_of_l9_kernel_environment = weak_odr protected addrspace(1) constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 0, i32 1, i32 0, i32 0, i32 0 }, ptr addrspacecast (ptr addrspace(1) @.ident to ptr), ptr addrspacecast (ptr addrspace(1) @__omp_offloading_37f3968c_0_sum_of_l9_dynamic_environment to ptr) }

define weak_odr protected amdgpu_kernel void @__omp_offloading_37f3968c_0_sum_of_l9(ptr %launch.environment, ptr %sum, i32 %n, ptr %x, ptr %reduction.buffer, i32 %i.first, i32 %i.negated.size, i32 %i.multiplier, i32 %i.shift, i32 %slab.count) {
entry:
  %n.addr.stack = alloca i32, addrspace(5)
  %n.addr = addrspacecast ptr addrspace(5) %n.addr.stack to ptr
  %x.addr.stack = alloca ptr, addrspace(5)
  %x.addr = addrspacecast ptr addrspace(5) %x.addr.stack to ptr
  %sum.addr.stack = alloca double, addrspace(5)
  %sum.addr = addrspacecast ptr addrspace(5) %sum.addr.stack to ptr
  %i.addr.stack = alloca i32, addrspace(5)
  %i.addr = addrspacecast ptr addrspace(5) %i.addr.stack to ptr
  %partial.stack = alloca double, addrspace(5)
  %partial = addrspacecast ptr addrspace(5) %partial.stack to ptr
  %received.stack = alloca [8 x i8], addrspace(5)
  %received = addrspacecast ptr addrspace(5) %received.stack to ptr
  %0 = call i32 @__kmpc_target_init(ptr addrspacecast (ptr addrspace(1) @__omp_offloading_37f3968c_0_sum_of_l9_kernel_environment to ptr), ptr %launch.environment)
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
  call void @__ompc_reduce_grid(ptr addrspacecast (ptr addrspace(1) @.ident.1 to ptr), ptr %sum, ptr %partial, i64 1, i64 8, ptr @combine, ptr %received, ptr %reduction.buffer, i32 0, i64 0)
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
