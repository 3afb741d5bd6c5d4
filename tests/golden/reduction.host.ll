; ModuleID = 'reduction.c'
source_filename = "reduction.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.ident_t = type { i32, i32, i32, i32, ptr }
%struct.__tgt_offload_entry = type { i64, i16, i16, i32, ptr, ptr, i64, i64, ptr }
%struct.__tgt_kernel_arguments = type { i32, i32, ptr, ptr, ptr, ptr, ptr, ptr, i64, i64, [3 x i32], [3 x i32], i32 }

@.string = private unnamed_addr constant [24 x i8] c";sum;reduction.c;7;80;;\00", align 1
@.string.1 = private unnamed_addr constant [22 x i8] c";n;reduction.c;7;13;;\00", align 1
@.string.2 = private unnamed_addr constant [26 x i8] c";x[:n];reduction.c;7;59;;\00", align 1
@.string.3 = private unnamed_addr constant [36 x i8] c";reduction slots;reduction.c;7;13;;\00", align 1
@.offload_sizes = private unnamed_addr constant [4 x i64] [i64 8, i64 8, i64 0, i64 8]
@.offload_maptypes = private unnamed_addr constant [4 x i64] [i64 35, i64 288, i64 33, i64 4294967584]
@.offload_mapnames = private constant [4 x ptr] [ptr @.string, ptr @.string.1, ptr @.string.2, ptr @.string.3]
@__ompc_teams_level = weak_odr thread_local global i32 0
@.string.4 = private unnamed_addr constant [27 x i8] c";reduction.c;sum_of;7;13;;\00", align 1
@.ident = private unnamed_addr constant %struct.ident_t { i32 0, i32 2, i32 0, i32 26, ptr @.string.4 }, align 8
@.gomp_critical_user_.reduction.var = common global [8 x i32] zeroinitializer, align 8
@__ompc_hosted_device = external global i32
@__omp_offloading_37f3968c_sum_of_l7.region_id = internal constant ptr @__ompc_hosted_device
@.offloading.entry_name = internal unnamed_addr constant [36 x i8] c"__omp_offloading_37f3968c_sum_of_l7\00", section ".llvm.rodata.offloading", align 1
@.offloading.entry.__omp_offloading_37f3968c_sum_of_l7 = weak constant %struct.__tgt_offload_entry { i64 0, i16 1, i16 1, i32 0, ptr @__omp_offloading_37f3968c_sum_of_l7.region_id, ptr @.offloading.entry_name, i64 0, i64 0, ptr null }, section "llvm_offload_entries", align 8
@.ident.5 = private unnamed_addr constant %struct.ident_t { i32 0, i32 2, i32 7, i32 26, ptr @.string.4 }, align 8

; Function Attrs: nounwind uwtable
define dso_local double @sum_of(i32 %n, ptr %x) #0 {
entry:
  %n.addr = alloca i32, align 4
  %x.addr = alloca ptr, align 8
  %sum.addr = alloca double, align 8
  %.offload_baseptrs = alloca [4 x ptr], align 8
  %.offload_ptrs = alloca [4 x ptr], align 8
  %.offload_mappers = alloca [4 x ptr], align 8
  %.offload_sizes = alloca [4 x i64], align 8
  %kernel_args = alloca %struct.__tgt_kernel_arguments, align 8
  store i32 %n, ptr %n.addr, align 4
  store ptr %x, ptr %x.addr, align 8
  store double 0.000000e+00, ptr %sum.addr, align 8
  %n1 = load i32, ptr %n.addr, align 4
  %0 = freeze i32 %n1
  %n.bits = zext i32 %0 to i64
  %x2 = load ptr, ptr %x.addr, align 8
  %x3 = load ptr, ptr %x.addr, align 8
  %n4 = load i32, ptr %n.addr, align 4
  %converted = sext i32 %n4 to i64
  %bytes = mul i64 %converted, 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %.offload_sizes, ptr align 8 @.offload_sizes, i64 32, i1 false)
  %1 = getelementptr inbounds [4 x ptr], ptr %.offload_baseptrs, i32 0, i32 0
  store ptr %sum.addr, ptr %1, align 8
  %2 = getelementptr inbounds [4 x ptr], ptr %.offload_ptrs, i32 0, i32 0
  store ptr %sum.addr, ptr %2, align 8
  %3 = getelementptr inbounds [4 x ptr], ptr %.offload_mappers, i64 0, i64 0
  store ptr null, ptr %3, align 8
  %4 = getelementptr inbounds [4 x ptr], ptr %.offload_baseptrs, i32 0, i32 1
  store i64 %n.bits, ptr %4, align 8
  %5 = getelementptr inbounds [4 x ptr], ptr %.offload_ptrs, i32 0, i32 1
  store i64 %n.bits, ptr %5, align 8
  %6 = getelementptr inbounds [4 x ptr], ptr %.offload_mappers, i64 0, i64 1
  store ptr null, ptr %6, align 8
  %7 = getelementptr inbounds [4 x ptr], ptr %.offload_baseptrs, i32 0, i32 2
  store ptr %x2, ptr %7, align 8
  %8 = getelementptr inbounds [4 x ptr], ptr %.offload_ptrs, i32 0, i32 2
  store ptr %x3, ptr %8, align 8
  %9 = getelementptr inbounds [4 x i64], ptr %.offload_sizes, i32 0, i32 2
  store i64 %bytes, ptr %9, align 8
  %10 = getelementptr inbounds [4 x ptr], ptr %.offload_mappers, i64 0, i64 2
  store ptr null, ptr %10, align 8
  %11 = getelementptr inbounds [4 x ptr], ptr %.offload_baseptrs, i32 0, i32 3
  store i64 16, ptr %11, align 8
  %12 = getelementptr inbounds [4 x ptr], ptr %.offload_ptrs, i32 0, i32 3
  store i64 16, ptr %12, align 8
  %13 = getelementptr inbounds [4 x ptr], ptr %.offload_mappers, i64 0, i64 3
  store ptr null, ptr %13, align 8
  %14 = getelementptr inbounds [4 x ptr], ptr %.offload_baseptrs, i32 0, i32 0
  %15 = getelementptr inbounds [4 x ptr], ptr %.offload_ptrs, i32 0, i32 0
  %16 = getelementptr inbounds [4 x i64], ptr %.offload_sizes, i32 0, i32 0
  %n5 = load i32, ptr %n.addr, align 4
  %span = sub i32 %n5, 0
  %runs = icmp slt i32 0, %n5
  %17 = select i1 %runs, i32 %span, i32 0
  %i.count = zext i32 %17 to i64
  %18 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 0
  store i32 3, ptr %18, align 4
  %19 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 1
  store i32 4, ptr %19, align 4
  %20 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 2
  store ptr %14, ptr %20, align 8
  %21 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 3
  store ptr %15, ptr %21, align 8
  %22 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 4
  store ptr %16, ptr %22, align 8
  %23 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 5
  store ptr @.offload_maptypes, ptr %23, align 8
  %24 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 6
  store ptr @.offload_mapnames, ptr %24, align 8
  %25 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 7
  store ptr null, ptr %25, align 8
  %26 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 8
  store i64 %i.count, ptr %26, align 8
  %27 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 9
  store i64 0, ptr %27, align 8
  %28 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 10
  store [3 x i32] zeroinitializer, ptr %28, align 4
  %29 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 11
  store [3 x i32] zeroinitializer, ptr %29, align 4
  %30 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 12
  store i32 0, ptr %30, align 4
  %31 = call i32 @__tgt_target_kernel(ptr @.ident.5, i64 -1, i32 0, i32 0, ptr @__omp_offloading_37f3968c_sum_of_l7.region_id, ptr %kernel_args)
  %32 = icmp ne i32 %31, 0
  br i1 %32, label %omp_offload.failed, label %omp_offload.cont

omp_offload.failed:                               ; preds = %entry
  %33 = getelementptr inbounds ptr, ptr %14, i64 0
  %sum = load ptr, ptr %33, align 8
  %34 = getelementptr inbounds ptr, ptr %14, i64 1
  %n6 = load i64, ptr %34, align 8
  %35 = getelementptr inbounds ptr, ptr %14, i64 2
  %x7 = load ptr, ptr %35, align 8
  call void @__omp_offloading_37f3968c_sum_of_l7(ptr %sum, i64 %n6, ptr %x7)
  br label %omp_offload.cont

omp_offload.cont:                                 ; preds = %omp_offload.failed, %entry
  %sum8 = load double, ptr %sum.addr, align 8
  ret double %sum8
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: noinline nounwind uwtable
define internal void @__omp_offloading_37f3968c_sum_of_l7(ptr %sum, i64 %n, ptr %x) #2 {
entry:
  %n.addr = alloca i32, align 4
  %x.addr = alloca ptr, align 8
  %captures = alloca [3 x ptr], align 16
  %0 = trunc i64 %n to i32
  store i32 %0, ptr %n.addr, align 4
  store ptr %x, ptr %x.addr, align 8
  %thread = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_push_num_teams(ptr @.ident, i32 %thread, i32 0, i32 0)
  %n1 = load i32, ptr %n.addr, align 4
  %1 = freeze i32 %n1
  %n.bits = zext i32 %1 to i64
  %x2 = load ptr, ptr %x.addr, align 8
  %2 = getelementptr inbounds ptr, ptr %captures, i64 0
  store ptr %sum, ptr %2, align 8
  %3 = getelementptr inbounds ptr, ptr %captures, i64 1
  store i64 %n.bits, ptr %3, align 8
  %4 = getelementptr inbounds ptr, ptr %captures, i64 2
  store ptr %x2, ptr %4, align 8
  call void (ptr, i32, ptr, ...) @__kmpc_fork_teams(ptr @.ident, i32 1, ptr @sum_of_teams, ptr %captures)
  ret void
}

; Function Attrs: nounwind uwtable
define internal void @sum_of_teams(ptr %thread, ptr %bound.thread, ptr %captures) #0 {
entry:
  %n.addr = alloca i32, align 4
  %x.addr = alloca ptr, align 8
  %sum.addr = alloca double, align 8
  %team.first.addr = alloca i64, align 8
  %team.end.addr = alloca i64, align 8
  %is.last = alloca i32, align 4
  %chunk.first = alloca i64, align 8
  %chunk.last = alloca i64, align 8
  %chunk.stride = alloca i64, align 8
  %captures5 = alloca [5 x ptr], align 16
  %0 = getelementptr inbounds ptr, ptr %captures, i64 0
  %sum = load ptr, ptr %0, align 8
  %1 = getelementptr inbounds ptr, ptr %captures, i64 1
  %n = load i64, ptr %1, align 8
  %2 = trunc i64 %n to i32
  store i32 %2, ptr %n.addr, align 4
  %3 = getelementptr inbounds ptr, ptr %captures, i64 2
  %x = load ptr, ptr %3, align 8
  store ptr %x, ptr %x.addr, align 8
  %4 = call ptr @llvm.threadlocal.address.p0(ptr @__ompc_teams_level)
  %outer.level = load i32, ptr %4, align 4
  %5 = call i32 @omp_get_level()
  store i32 %5, ptr %4, align 4
  store double 0.000000e+00, ptr %sum.addr, align 8
  %n1 = load i32, ptr %n.addr, align 4
  %span = sub i32 %n1, 0
  %runs = icmp slt i32 0, %n1
  %6 = select i1 %runs, i32 %span, i32 0
  %i.count = zext i32 %6 to i64
  %7 = icmp ult i64 0, %i.count
  br i1 %7, label %any.iterations.then, label %any.iterations.end

any.iterations.then:                              ; preds = %entry
  store i64 0, ptr %chunk.first, align 8
  %8 = sub i64 %i.count, 1
  store i64 %8, ptr %chunk.last, align 8
  store i64 1, ptr %chunk.stride, align 8
  %thread2 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_for_static_init_8u(ptr @.ident, i32 %thread2, i32 92, ptr %is.last, ptr %chunk.first, ptr %chunk.last, ptr %chunk.stride, i64 1, i64 0)
  %first = load i64, ptr %chunk.first, align 8
  %9 = load i64, ptr %chunk.last, align 8
  %first.end = add i64 %9, 1
  %stride = load i64, ptr %chunk.stride, align 8
  %10 = call i64 @llvm.umin.i64(i64 %first, i64 %first.end)
  store i64 %10, ptr %team.first.addr, align 8
  store i64 %first.end, ptr %team.end.addr, align 8
  %team.first = load i64, ptr %team.first.addr, align 8
  %11 = freeze i64 %team.first
  %team.end = load i64, ptr %team.end.addr, align 8
  %12 = freeze i64 %team.end
  %n3 = load i32, ptr %n.addr, align 4
  %13 = freeze i32 %n3
  %n.bits = zext i32 %13 to i64
  %x4 = load ptr, ptr %x.addr, align 8
  %14 = getelementptr inbounds ptr, ptr %captures5, i64 0
  store i64 %11, ptr %14, align 8
  %15 = getelementptr inbounds ptr, ptr %captures5, i64 1
  store i64 %12, ptr %15, align 8
  %16 = getelementptr inbounds ptr, ptr %captures5, i64 2
  store ptr %sum.addr, ptr %16, align 8
  %17 = getelementptr inbounds ptr, ptr %captures5, i64 3
  store i64 %n.bits, ptr %17, align 8
  %18 = getelementptr inbounds ptr, ptr %captures5, i64 4
  store ptr %x4, ptr %18, align 8
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr @.ident, i32 1, ptr @sum_of_parallel, ptr %captures5)
  %thread6 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_for_static_fini(ptr @.ident, i32 %thread6)
  br label %any.iterations.end

any.iterations.end:                               ; preds = %any.iterations.then, %entry
  %thread7 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_critical(ptr @.ident, i32 %thread7, ptr @.gomp_critical_user_.reduction.var)
  call void @combine(ptr %sum, ptr %sum.addr)
  %thread8 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_end_critical(ptr @.ident, i32 %thread8, ptr @.gomp_critical_user_.reduction.var)
  store i32 %outer.level, ptr %4, align 4
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #3

; Function Attrs: nounwind
declare i32 @omp_get_level() #4

; Function Attrs: nounwind
declare i32 @__kmpc_global_thread_num(ptr) #4

; Function Attrs: nounwind
declare void @__kmpc_for_static_init_8u(ptr, i32, i32, ptr, ptr, ptr, ptr, i64, i64) #4

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #5

; Function Attrs: nounwind uwtable
define internal void @sum_of_parallel(ptr %thread, ptr %bound.thread, ptr %captures) #0 {
entry:
  %team.first.addr = alloca i64, align 8
  %team.end.addr = alloca i64, align 8
  %n.addr = alloca i32, align 4
  %x.addr = alloca ptr, align 8
  %sum.addr = alloca double, align 8
  %i.addr = alloca i32, align 4
  %is.last = alloca i32, align 4
  %chunk.first = alloca i64, align 8
  %chunk.last = alloca i64, align 8
  %chunk.stride = alloca i64, align 8
  %i.next = alloca i32, align 4
  %0 = getelementptr inbounds ptr, ptr %captures, i64 0
  %team.first = load i64, ptr %0, align 8
  store i64 %team.first, ptr %team.first.addr, align 8
  %1 = getelementptr inbounds ptr, ptr %captures, i64 1
  %team.end = load i64, ptr %1, align 8
  store i64 %team.end, ptr %team.end.addr, align 8
  %2 = getelementptr inbounds ptr, ptr %captures, i64 2
  %sum = load ptr, ptr %2, align 8
  %3 = getelementptr inbounds ptr, ptr %captures, i64 3
  %n = load i64, ptr %3, align 8
  %4 = trunc i64 %n to i32
  store i32 %4, ptr %n.addr, align 4
  %5 = getelementptr inbounds ptr, ptr %captures, i64 4
  %x = load ptr, ptr %5, align 8
  store ptr %x, ptr %x.addr, align 8
  %n1 = load i32, ptr %n.addr, align 4
  %span = sub i32 %n1, 0
  %runs = icmp slt i32 0, %n1
  %6 = select i1 %runs, i32 %span, i32 0
  %i.count = zext i32 %6 to i64
  store double 0.000000e+00, ptr %sum.addr, align 8
  %team.first2 = load i64, ptr %team.first.addr, align 8
  %team.end3 = load i64, ptr %team.end.addr, align 8
  %7 = icmp ult i64 %team.first2, %team.end3
  br i1 %7, label %any.iterations.then, label %any.iterations.end

any.iterations.then:                              ; preds = %entry
  store i64 %team.first2, ptr %chunk.first, align 8
  %8 = sub i64 %team.end3, 1
  store i64 %8, ptr %chunk.last, align 8
  store i64 1, ptr %chunk.stride, align 8
  %thread4 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_for_static_init_8u(ptr @.ident, i32 %thread4, i32 34, ptr %is.last, ptr %chunk.first, ptr %chunk.last, ptr %chunk.stride, i64 1, i64 0)
  %first = load i64, ptr %chunk.first, align 8
  %9 = load i64, ptr %chunk.last, align 8
  %first.end = add i64 %9, 1
  %stride = load i64, ptr %chunk.stride, align 8
  %10 = call i64 @llvm.umin.i64(i64 %first, i64 %first.end)
  %length = sub nuw i64 %first.end, %10
  %11 = trunc i64 %10 to i32
  store i32 %11, ptr %i.next, align 4
  br label %omp_i.preheader

omp_i.preheader:                                  ; preds = %any.iterations.then
  br label %omp_i.header

omp_i.header:                                     ; preds = %omp_i.inc, %omp_i.preheader
  %omp_i.iv = phi i64 [ 0, %omp_i.preheader ], [ %omp_i.next, %omp_i.inc ]
  br label %omp_i.cond

omp_i.cond:                                       ; preds = %omp_i.header
  %omp_i.cmp = icmp ult i64 %omp_i.iv, %length
  br i1 %omp_i.cmp, label %omp_i.body, label %omp_i.exit

omp_i.body:                                       ; preds = %omp_i.cond
  %value = load i32, ptr %i.next, align 4
  store i32 %value, ptr %i.addr, align 4
  %12 = add nsw i32 %value, 1
  store i32 %12, ptr %i.next, align 4
  %iteration = add nuw i64 %10, %omp_i.iv
  %x5 = load ptr, ptr %x.addr, align 8
  %i = load i32, ptr %i.addr, align 4
  %converted = sext i32 %i to i64
  %element.addr = getelementptr inbounds double, ptr %x5, i64 %converted
  %element = load double, ptr %element.addr, align 8
  %sum6 = load double, ptr %sum.addr, align 8
  %sum7 = fadd reassoc nsz double %sum6, %element
  store double %sum7, ptr %sum.addr, align 8
  br label %omp_i.inc

omp_i.inc:                                        ; preds = %omp_i.body
  %omp_i.next = add nuw i64 %omp_i.iv, 1
  br label %omp_i.header

omp_i.exit:                                       ; preds = %omp_i.cond
  br label %omp_i.after

omp_i.after:                                      ; preds = %omp_i.exit
  %thread8 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_for_static_fini(ptr @.ident, i32 %thread8)
  br label %any.iterations.end

any.iterations.end:                               ; preds = %omp_i.after, %entry
  %thread9 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_critical(ptr @.ident, i32 %thread9, ptr @.gomp_critical_user_.reduction.var)
  call void @combine(ptr %sum, ptr %sum.addr)
  %thread10 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_end_critical(ptr @.ident, i32 %thread10, ptr @.gomp_critical_user_.reduction.var)
  ret void
}

; Function Attrs: nounwind
declare void @__kmpc_for_static_fini(ptr, i32) #4

; Function Attrs: convergent nounwind
declare void @__kmpc_critical(ptr, i32, ptr) #6

; Function Attrs: alwaysinline nounwind uwtable
define internal void @combine(ptr %omp_out, ptr %omp_in) #7 {
entry:
  %value = load double, ptr %omp_out, align 8
  %value1 = load double, ptr %omp_in, align 8
  %sum = fadd double %value, %value1
  store double %sum, ptr %omp_out, align 8
  ret void
}

; Function Attrs: convergent nounwind
declare void @__kmpc_end_critical(ptr, i32, ptr) #6

; Function Attrs: nounwind
declare !callback !3 void @__kmpc_fork_call(ptr, i32, ptr, ...) #4

; Function Attrs: nounwind
declare void @__kmpc_push_num_teams(ptr, i32, i32, i32) #4

; Function Attrs: nounwind
declare !callback !3 void @__kmpc_fork_teams(ptr, i32, ptr, ...) #4

; Function Attrs: nounwind
declare i32 @__tgt_target_kernel(ptr, i64, i32, i32, ptr, ptr) #4

attributes #0 = { nounwind uwtable "frame-pointer"="all" "target-cpu"="x86-64" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { noinline nounwind uwtable "frame-pointer"="all" "target-cpu"="x86-64" "tune-cpu"="generic" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nounwind }
attributes #5 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { convergent nounwind }
attributes #7 = { alwaysinline nounwind uwtable "frame-pointer"="all" "target-cpu"="x86-64" "tune-cpu"="generic" }

!llvm.module.flags = !{!0, !1}
!llvm.offloading.symbols = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 7, !"PIE Level", i32 2}
!2 = !{ptr @.offloading.entry_name}
!3 = !{!4}
!4 = !{i64 2, i64 -1, i64 -1, i1 true}
