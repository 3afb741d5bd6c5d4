@__omp_offloading_948e58f3_0_f_l8_kernel_environment = weak_odr protected addrspace(1) constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 0, i32 1, i32 0, i32 0, i32 0 }, ptr addrspacecast (ptr addrspace(1) @.ident to ptr), ptr addrspacecast (ptr addrspace(1) @__omp_offloading_948e58f3_0_f_l8_dynamic_environment to ptr) }

define weak_odr protected amdgpu_kernel void @__omp_offloading_948e58f3_0_f_l8(ptr %launch.environment, ptr %a, i32 %i.first, i32 %i.negated.size, i32 %i.multiplier, i32 %i.shift, i32 %slab.count) {
entry:
  %a.addr.stack = alloca ptr, addrspace(5)
  %a.addr = addrspacecast ptr addrspace(5) %a.addr.stack to ptr
  %i.addr.stack = alloca i32, addrspace(5)
  %i.addr = addrspacecast ptr addrspace(5) %i.addr.stack to ptr
  %0 = call i32 @__kmpc_target_init(ptr addrspacecast (ptr addrspace(1) @__omp_offloading_948e58f3_0_f_l8_kernel_environment to ptr), ptr %launch.environment)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:
  store ptr %a, ptr %a.addr
  %1 = call i32 @__ompc_grid_thread()
  %2 = icmp ult i32 %1, %slab.count
  br i1 %2, label %in.slab.then, label %in.slab.end

in.slab.then:
  call void @llvm.sideeffect()
  %3 = zext i32 %1 to i64
  %4 = trunc i64 %3 to i32
  store i32 %4, ptr %i.addr
  %a1 = load ptr, ptr %a.addr
  %i = load i32, ptr %i.addr
  %converted = sext i32 %i to i64
  %element.addr = getelementptr inbounds i32, ptr %a1, i64 %converted
  %i2 = load i32, ptr %i.addr
  store i32 %i2, ptr %element.addr
  br label %in.slab.end

in.slab.end:
  ret void

worker.exit:
  ret void
}
