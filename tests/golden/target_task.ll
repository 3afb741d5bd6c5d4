; ModuleID = 'target_task.c'
source_filename = "target_task.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.ident_t = type { i32, i32, i32, i32, ptr }
%struct.Vector = type <{ i32, [4 x i8], ptr }>

@.string = private unnamed_addr constant [41 x i8] c";vectors[0 : count];target_task.c;7;40;;\00", align 1
@.string.1 = private unnamed_addr constant [24 x i8] c";v;target_task.c;4;49;;\00", align 1
@.string.2 = private unnamed_addr constant [38 x i8] c";v.data[0 : v.n];target_task.c;4;52;;\00", align 1
@.offload_maptypes = private unnamed_addr constant [1 x i64] [i64 1]
@.offload_mapnames = private constant [1 x ptr] [ptr @.string]
@.string.3 = private unnamed_addr constant [27 x i8] c";target_task.c;send;7;13;;\00", align 1
@.ident = private unnamed_addr constant %struct.ident_t { i32 0, i32 2, i32 0, i32 26, ptr @.string.3 }, align 8

; Function Attrs: nounwind uwtable
define dso_local void @send(ptr %vectors, i32 %count) #0 {
entry:
  %vectors.addr = alloca ptr, align 8
  %count.addr = alloca i32, align 4
  %.offload_baseptrs = alloca [1 x ptr], align 8
  %.offload_ptrs = alloca [1 x ptr], align 8
  %.offload_mappers = alloca [1 x ptr], align 8
  %.offload_sizes = alloca [1 x i64], align 8
  store ptr %vectors, ptr %vectors.addr, align 8
  store i32 %count, ptr %count.addr, align 4
  %vectors1 = load ptr, ptr %vectors.addr, align 8
  %vectors2 = load ptr, ptr %vectors.addr, align 8
  %element.addr = getelementptr inbounds %struct.Vector, ptr %vectors2, i64 0
  %count3 = load i32, ptr %count.addr, align 4
  %converted = sext i32 %count3 to i64
  %bytes = mul i64 %converted, 16
  %0 = getelementptr inbounds [1 x ptr], ptr %.offload_baseptrs, i32 0, i32 0
  store ptr %vectors1, ptr %0, align 8
  %1 = getelementptr inbounds [1 x ptr], ptr %.offload_ptrs, i32 0, i32 0
  store ptr %element.addr, ptr %1, align 8
  %2 = getelementptr inbounds [1 x i64], ptr %.offload_sizes, i32 0, i32 0
  store i64 %bytes, ptr %2, align 8
  %3 = getelementptr inbounds [1 x ptr], ptr %.offload_mappers, i64 0, i64 0
  store ptr @mapper_default, ptr %3, align 8
  %4 = getelementptr inbounds [1 x ptr], ptr %.offload_baseptrs, i32 0, i32 0
  %5 = getelementptr inbounds [1 x ptr], ptr %.offload_ptrs, i32 0, i32 0
  %6 = getelementptr inbounds [1 x i64], ptr %.offload_sizes, i32 0, i32 0
  %thread = call i32 @__kmpc_global_thread_num(ptr @.ident)
  %task = call ptr @__kmpc_omp_target_task_alloc(ptr @.ident, i32 %thread, i32 1, i64 104, i64 40, ptr @send_task, i64 -1)
  %task.slots = load ptr, ptr %task, align 8
  %own.baseptrs = getelementptr i8, ptr %task, i64 40
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %own.baseptrs, ptr align 1 %4, i64 8, i1 false)
  %own.ptrs = getelementptr i8, ptr %own.baseptrs, i64 8
  %7 = getelementptr inbounds ptr, ptr %task.slots, i64 0
  store ptr %own.baseptrs, ptr %7, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %own.ptrs, ptr align 1 %5, i64 8, i1 false)
  %own.sizes = getelementptr i8, ptr %own.ptrs, i64 8
  %8 = getelementptr inbounds ptr, ptr %task.slots, i64 1
  store ptr %own.ptrs, ptr %8, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %own.sizes, ptr align 1 %6, i64 8, i1 false)
  %own.mappers = getelementptr i8, ptr %own.sizes, i64 8
  %9 = getelementptr inbounds ptr, ptr %task.slots, i64 2
  store ptr %own.sizes, ptr %9, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %own.mappers, ptr align 1 %.offload_mappers, i64 8, i1 false)
  %10 = getelementptr i8, ptr %own.mappers, i64 8
  %11 = getelementptr inbounds ptr, ptr %task.slots, i64 3
  store ptr %own.mappers, ptr %11, align 8
  %12 = getelementptr inbounds ptr, ptr %task.slots, i64 4
  store i64 -1, ptr %12, align 8
  %thread4 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  %13 = call i32 @__kmpc_omp_task(ptr @.ident, i32 %thread4, ptr %task)
  ret void
}

; Function Attrs: nounwind uwtable
define internal void @mapper_default(ptr %list, ptr %elements, i64 %bytes) #0 {
entry:
  br label %element.test

element.test:                                     ; preds = %element.body, %entry
  %element = phi i64 [ 0, %entry ], [ %element.next, %element.body ]
  %0 = icmp ult i64 %element, %bytes
  br i1 %0, label %element.body, label %element.end

element.body:                                     ; preds = %element.test
  %v = getelementptr inbounds i8, ptr %elements, i64 %element
  %data.addr = getelementptr inbounds i8, ptr %v, i64 8
  %data = load ptr, ptr %data.addr, align 8
  %data.addr1 = getelementptr inbounds i8, ptr %v, i64 8
  %data2 = load ptr, ptr %data.addr1, align 8
  %element.addr = getelementptr inbounds double, ptr %data2, i64 0
  %value = load i32, ptr %v, align 8
  %converted = sext i32 %value to i64
  %bytes3 = mul i64 %converted, 8
  %data.addr4 = getelementptr inbounds i8, ptr %v, i64 8
  call void @__ompc_push_component(ptr %list, ptr %v, ptr %v, i64 16, i64 3, ptr @.string.1, ptr null)
  call void @__ompc_push_component(ptr %list, ptr %data, ptr %element.addr, i64 %bytes3, i64 3, ptr @.string.2, ptr null)
  call void @__ompc_push_component(ptr %list, ptr %data.addr4, ptr %element.addr, i64 8, i64 16384, ptr @.string.2, ptr null)
  %element.next = add nuw i64 %element, 16
  br label %element.test

element.end:                                      ; preds = %element.test
  ret void
}

; Function Attrs: nounwind
declare void @__ompc_push_component(ptr, ptr, ptr, i64, i64, ptr, ptr) #1

; Function Attrs: nounwind uwtable
define internal i32 @send_task(i32 %thread, ptr %task) #0 {
entry:
  %slots = load ptr, ptr %task, align 8
  %0 = getelementptr inbounds ptr, ptr %slots, i64 0
  %baseptrs = load ptr, ptr %0, align 8
  %1 = getelementptr inbounds ptr, ptr %slots, i64 1
  %ptrs = load ptr, ptr %1, align 8
  %2 = getelementptr inbounds ptr, ptr %slots, i64 2
  %sizes = load ptr, ptr %2, align 8
  %3 = getelementptr inbounds ptr, ptr %slots, i64 3
  %mappers = load ptr, ptr %3, align 8
  %4 = getelementptr inbounds ptr, ptr %slots, i64 4
  %number = load i64, ptr %4, align 8
  call void @__tgt_target_data_begin_mapper(ptr @.ident, i64 %number, i32 1, ptr %baseptrs, ptr %ptrs, ptr %sizes, ptr @.offload_maptypes, ptr @.offload_mapnames, ptr %mappers)
  ret i32 0
}

; Function Attrs: nounwind
declare void @__tgt_target_data_begin_mapper(ptr, i64, i32, ptr, ptr, ptr, ptr, ptr, ptr) #1

; Function Attrs: nounwind
declare i32 @__kmpc_global_thread_num(ptr) #1

; Function Attrs: nounwind
declare noalias ptr @__kmpc_omp_target_task_alloc(ptr, i32, i32, i64, i64, ptr, i64) #1

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

; Function Attrs: nounwind
declare i32 @__kmpc_omp_task(ptr, i32, ptr) #1

attributes #0 = { nounwind uwtable "frame-pointer"="all" "target-cpu"="x86-64" "tune-cpu"="generic" }
attributes #1 = { nounwind }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 7, !"PIE Level", i32 2}
