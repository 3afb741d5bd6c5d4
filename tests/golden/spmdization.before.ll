; ModuleID = 'spmdization.c'
source_filename = "spmdization.c"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.DynamicEnvironmentTy = type { i16 }
%struct.KernelEnvironmentTy = type { %struct.ConfigurationEnvironmentTy, ptr, ptr }
%struct.ConfigurationEnvironmentTy = type { i8, i8, i8, i32, i32, i32, i32, i32, i32 }
%struct.ident_t = type { i32, i32, i32, i32, ptr }

@__omp_offloading_5cc97943_rounds_l8_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_5cc97943_rounds_l8_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 1, i8 1, i8 1, i32 1, i32 0, i32 1, i32 0, i32 0, i32 0 }, ptr @.ident, ptr @__omp_offloading_5cc97943_rounds_l8_dynamic_environment }
@.string = private unnamed_addr constant [29 x i8] c";spmdization.c;rounds;8;13;;\00", align 1
@.ident = private unnamed_addr constant %struct.ident_t { i32 0, i32 2, i32 2, i32 28, ptr @.string }, align 8
@.string1 = private unnamed_addr constant [30 x i8] c";spmdization.c;rounds;11;13;;\00", align 1
@.ident2 = private unnamed_addr constant %struct.ident_t { i32 0, i32 2, i32 0, i32 29, ptr @.string1 }, align 8

; Function Attrs: convergent mustprogress nounwind
define weak_odr protected ptx_kernel void @__omp_offloading_5cc97943_rounds_l8(ptr %launch.environment) #0 {
entry:
  %captures = alloca [1 x ptr], align 8
  %0 = call i32 @__kmpc_target_init(ptr @__omp_offloading_5cc97943_rounds_l8_kernel_environment, ptr %launch.environment)
  %exec_user_code = icmp eq i32 %0, -1
  br i1 %exec_user_code, label %user_code.entry, label %worker.exit

user_code.entry:                                  ; preds = %entry
  %count.shared = call align 16 ptr @__kmpc_alloc_shared(i64 4)
  store i32 42, ptr %count.shared, align 4
  %1 = getelementptr inbounds ptr, ptr %captures, i64 0
  store ptr %count.shared, ptr %1, align 8
  %thread = call i32 @__kmpc_global_thread_num(ptr @.ident2)
  call void @__kmpc_parallel_60(ptr @.ident2, i32 %thread, i32 1, i32 -1, i32 -1, ptr @rounds_parallel, ptr @rounds_parallel_wrapper, ptr %captures, i64 1, i32 0)
  call void @__kmpc_free_shared(ptr %count.shared, i64 4)
  call void @__kmpc_target_deinit()
  ret void

worker.exit:                                      ; preds = %entry
  ret void
}

declare i32 @__kmpc_target_init(ptr, ptr)

; Function Attrs: nosync nounwind allocsize(0)
declare noalias ptr @__kmpc_alloc_shared(i64) #1

; Function Attrs: convergent nounwind
define internal void @rounds_parallel(ptr %thread, ptr %bound.thread, ptr %captures) #2 {
entry:
  %0 = getelementptr inbounds ptr, ptr %captures, i64 0
  %count = load ptr, ptr %0, align 8
  call void @work(ptr %count) #7
  ret void
}

; Function Attrs: convergent nounwind
declare !ompc.use !2 void @work(ptr) #3

; Function Attrs: convergent nounwind
define internal void @rounds_parallel_wrapper(i16 zeroext %level, i32 %thread) #2 {
entry:
  %thread.addr = alloca i32, align 4
  %captures.addr = alloca ptr, align 8
  store i32 %thread, ptr %thread.addr, align 4
  call void @__kmpc_get_shared_variables(ptr %captures.addr)
  %captures = load ptr, ptr %captures.addr, align 8
  call void @rounds_parallel(ptr %thread.addr, ptr %thread.addr, ptr %captures)
  ret void
}

; Function Attrs: convergent
declare void @__kmpc_get_shared_variables(ptr) #4

; Function Attrs: convergent nounwind
declare i32 @__kmpc_global_thread_num(ptr) #3

; Function Attrs: alwaysinline convergent
declare void @__kmpc_parallel_60(ptr, i32, i32, i32, i32, ptr, ptr, ptr, i64, i32) #5

; Function Attrs: nosync nounwind
declare void @__kmpc_free_shared(ptr allocptr captures(none), i64) #6

declare void @__kmpc_target_deinit()

attributes #0 = { convergent mustprogress nounwind "kernel" "target-cpu"="sm_90" "target-features"="+ptx78" }
attributes #1 = { nosync nounwind allocsize(0) }
attributes #2 = { convergent nounwind "target-cpu"="sm_90" "target-features"="+ptx78" }
attributes #3 = { convergent nounwind }
attributes #4 = { convergent }
attributes #5 = { alwaysinline convergent }
attributes #6 = { nosync nounwind }
attributes #7 = { nobuiltin }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 7, !"openmp", i32 52}
!1 = !{i32 7, !"openmp-device", i32 52}
!2 = !{!"work", !"spmdization.c", !"12", !"5", !"4", !"    work(&count);", !"0"}
