; ModuleID = 'reduction.c'
source_filename = "reduction.c"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.DynamicEnvironmentTy = type { i16 }
%struct.KernelEnvironmentTy = type { %struct.ConfigurationEnvironmentTy, ptr, ptr }
%struct.ConfigurationEnvironmentTy = type { i8, i8, i8, i32, i32, i32, i32, i32, i32 }
%struct.ident_t = type { i32, i32, i32, i32, ptr }

@__omp_offloading_37f3968c_sum_of_l7_dynamic_environment = weak_odr protected addrspace(1) global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_37f3968c_sum_of_l7_kernel_environment = weak_odr protected addrspace(1) constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 2, i32 1, i32 0, i32 1, i32 0, i32 0, i32 0 }, ptr addrspacecast (ptr addrspace(1) @.ident to ptr), ptr addrspacecast (ptr addrspace(1) @__omp_offloading_37f3968c_sum_of_l7_dynamic_environment to ptr) }
@.string = private unnamed_addr addrspace(1) constant [27 x i8] c";reduction.c;sum_of;7;13;;\00", align 1
@.ident = private unnamed_addr addrspace(1) constant %struct.ident_t { i32 0, i32 2, i32 7, i32 26, ptr addrspacecast (ptr addrspace(1) @.string to ptr) }, align 8
@.ident.1 = private unnamed_addr addrspace(1) constant %struct.ident_t { i32 0, i32 2, i32 0, i32 26, ptr addrspacecast (ptr addrspace(1) @.string to ptr) }, align 8

; Function Attrs: convergent mustprogress nounwind
define weak_odr protected amdgpu_kernel void @__omp_offloading_37f3968c_sum_of_l7(ptr %launch.environment, ptr %sum, i64 %n, ptr %x, ptr %reduction.buffer) #0 {
entry:
  %n.addr.stack = alloca i32, align 4, addrspace(5)
  %n.addr = addrspacecast ptr addrspace(5) %n.addr.stack to ptr
  %x.addr.stack = alloca ptr, align 8, addrspace(5)
  %x.addr = addrspacecast ptr addrspace(5) %x.addr.stack to ptr
  %sum.addr.stack = alloca double, align 8, addrspace(5)
  %sum.addr = addrspacecast ptr addrspace(5) %sum.addr.stack to ptr
  %i.addr.stack = alloca i32, align 4, addrspace(5)
  %i.addr = addrspacecast ptr addrspace(5) %i.addr.stack to ptr
  %is.last.stack = alloca i32, align 4, addrspace(5)
  %is.last = addrspacecast ptr addrspace(5) %is.last.stack to ptr
  %chunk.first.stack = alloca i64, align 8, addrspace(5)
  %chunk.first = addrspacecast ptr addrspace(5) %chunk.first.stack to ptr
  %chunk.last.stack = alloca i64, align 8, addrspace(5)
  %chunk.last = addrspacecast ptr addrspace(5) %chunk.last.stack to ptr
  %chunk.stride.stack = alloca i64, align 8, addrspace(5)
  %chunk.stride = addrspacecast ptr addrspace(5) %chunk.stride.stack to ptr
  %partial.stack = alloca double, align 8, addrspace(5)
  %partial = addrspacecast ptr addrspace(5) %partial.stack to ptr
  %received.stack = alloca double, align 8, addrspace(5)
  %received = addrspacecast ptr addrspace(5) %received.stack to ptr
  %0 = call i32 @__kmpc_target_init(ptr addrspacecast (ptr addrspace(1) @__omp_offloading_37f3968c_sum_of_l7_kernel_environment to ptr), ptr %launch.environment)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:                                  ; preds = %entry
  %1 = trunc i64 %n to i32
  store i32 %1, ptr %n.addr, align 4
  store ptr %x, ptr %x.addr, align 8
  %n1 = load i32, ptr %n.addr, align 4
  %span = sub i32 %n1, 0
  %runs = icmp slt i32 0, %n1
  %2 = select i1 %runs, i32 %span, i32 0
  %i.count = zext i32 %2 to i64
  store double 0.000000e+00, ptr %sum.addr, align 8
  %3 = icmp ult i64 0, %i.count
  br i1 %3, label %any.iterations.then, label %any.iterations.end

any.iterations.then:                              ; preds = %user_code.entry
  store i64 0, ptr %chunk.first, align 8
  %4 = sub i64 %i.count, 1
  store i64 %4, ptr %chunk.last, align 8
  store i64 1, ptr %chunk.stride, align 8
  call void @__ompc_grid_static_init(ptr %chunk.first, ptr %chunk.last, ptr %chunk.stride, i64 1)
  %first = load i64, ptr %chunk.first, align 8
  %5 = load i64, ptr %chunk.last, align 8
  %first.end = add i64 %5, 1
  %stride = load i64, ptr %chunk.stride, align 8
  br label %iteration.test

iteration.test:                                   ; preds = %iteration.body, %any.iterations.then
  %iteration = phi i64 [ %first, %any.iterations.then ], [ %iteration.next, %iteration.body ]
  %6 = icmp ult i64 %iteration, %i.count
  br i1 %6, label %iteration.body, label %iteration.end

iteration.body:                                   ; preds = %iteration.test
  %7 = trunc i64 %iteration to i32
  store i32 %7, ptr %i.addr, align 4
  %x2 = load ptr, ptr %x.addr, align 8
  %i = load i32, ptr %i.addr, align 4
  %converted = sext i32 %i to i64
  %element.addr = getelementptr inbounds double, ptr %x2, i64 %converted
  %element = load double, ptr %element.addr, align 8
  %sum3 = load double, ptr %sum.addr, align 8
  %sum4 = fadd contract double %sum3, %element
  store double %sum4, ptr %sum.addr, align 8
  %iteration.next = add nuw i64 %iteration, %stride
  br label %iteration.test

iteration.end:                                    ; preds = %iteration.test
  br label %any.iterations.end

any.iterations.end:                               ; preds = %iteration.end, %user_code.entry
  %sum5 = load double, ptr %sum.addr, align 8
  store double %sum5, ptr %partial, align 8
  call void @__ompc_reduce_grid(ptr addrspacecast (ptr addrspace(1) @.ident.1 to ptr), ptr %sum, ptr %partial, i64 1, i64 8, ptr @combine, ptr %received, ptr %reduction.buffer, i32 0, i64 0)
  ret void

worker.exit:                                      ; preds = %entry
  ret void
}

declare i32 @__kmpc_target_init(ptr, ptr)

; Function Attrs: convergent nounwind
declare void @__ompc_grid_static_init(ptr, ptr, ptr, i64) #1

; Function Attrs: alwaysinline convergent nounwind
define internal void @combine(ptr %omp_out, ptr %omp_in) #2 {
entry:
  %value = load double, ptr %omp_out, align 8
  %value1 = load double, ptr %omp_in, align 8
  %sum = fadd contract double %value, %value1
  store double %sum, ptr %omp_out, align 8
  ret void
}

; Function Attrs: convergent nounwind
declare void @__ompc_reduce_grid(ptr, ptr, ptr, i64, i64, ptr, ptr, ptr, i32, i64) #1

attributes #0 = { convergent mustprogress nounwind "kernel" "target-cpu"="gfx90a" "target-features"="+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { convergent nounwind }
attributes #2 = { alwaysinline convergent nounwind "target-cpu"="gfx90a" "target-features"="+wavefrontsize64" }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 7, !"openmp", i32 52}
!1 = !{i32 7, !"openmp-device", i32 52}
