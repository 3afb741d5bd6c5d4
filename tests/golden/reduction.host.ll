@.offload_sizes = private constant [4 x i64] [i64 8, i64 8, i64 0, i64 8]
@.offload_maptypes = private constant [4 x i64] [i64 35, i64 288, i64 33, i64 4294967584]
@.offloading.entry.__omp_offloading_37f3968c_0_sum_of_l9 = weak constant %struct.__tgt_offload_entry { i64 0, i16 1, i16 1, i32 0, ptr @.__omp_offloading_37f3968c_0_sum_of_l9.region_id, ptr @.offloading.entry_name, i64 0, i64 0, ptr null }, section "llvm_offload_entries"

define dso_local double @sum_of(i32 %n, ptr %x) {
entry:
  %n.addr = alloca i32
  %x.addr = alloca ptr
  %sum.addr = alloca double
  %.offload_baseptrs = alloca [4 x ptr]
  %.offload_ptrs = alloca [4 x ptr]
  %.offload_mappers = alloca [4 x ptr]
  %.offload_sizes = alloca [4 x i64]
  %kernel_args = alloca %struct.__tgt_kernel_arguments
  store i32 %n, ptr %n.addr
  store ptr %x, ptr %x.addr
  store double 0.000000e+00, ptr %sum.addr
  %n1 = load i32, ptr %n.addr
  %0 = freeze i32 %n1
  %n.bits = zext i32 %0 to i64
  %x2 = load ptr, ptr %x.addr
  %x3 = load ptr, ptr %x.addr
  %n4 = load i32, ptr %n.addr
  %converted = sext i32 %n4 to i64
  %bytes = mul i64 %converted, 8
  %n5 = load i32, ptr %n.addr
  %span = sub i32 %n5, 0
  %runs = icmp slt i32 0, %n5
  %1 = select i1 %runs, i32 %span, i32 0
  %i.count = zext i32 %1 to i64
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %.offload_sizes, ptr align 8 @.offload_sizes, i64 32, i1 false)
  %2 = getelementptr inbounds [4 x ptr], ptr %.offload_baseptrs, i32 0, i32 0
  store ptr %sum.addr, ptr %2
  %3 = getelementptr inbounds [4 x ptr], ptr %.offload_ptrs, i32 0, i32 0
  store ptr %sum.addr, ptr %3
  %4 = getelementptr inbounds [4 x ptr], ptr %.offload_mappers, i64 0, i64 0
  store ptr null, ptr %4
  %5 = getelementptr inbounds [4 x ptr], ptr %.offload_baseptrs, i32 0, i32 1
  store i64 %n.bits, ptr %5
  %6 = getelementptr inbounds [4 x ptr], ptr %.offload_ptrs, i32 0, i32 1
  store i64 %n.bits, ptr %6
  %7 = getelementptr inbounds [4 x ptr], ptr %.offload_mappers, i64 0, i64 1
  store ptr null, ptr %7
  %8 = getelementptr inbounds [4 x ptr], ptr %.offload_baseptrs, i32 0, i32 2
  store ptr %x2, ptr %8
  %9 = getelementptr inbounds [4 x ptr], ptr %.offload_ptrs, i32 0, i32 2
  store ptr %x3, ptr %9
  %10 = getelementptr inbounds [4 x i64], ptr %.offload_sizes, i32 0, i32 2
  store i64 %bytes, ptr %10
  %11 = getelementptr inbounds [4 x ptr], ptr %.offload_mappers, i64 0, i64 2
  store ptr null, ptr %11
  %12 = getelementptr inbounds [4 x ptr], ptr %.offload_baseptrs, i32 0, i32 3
  store i64 16, ptr %12
  %13 = getelementptr inbounds [4 x ptr], ptr %.offload_ptrs, i32 0, i32 3
  store i64 16, ptr %13
  %14 = getelementptr inbounds [4 x ptr], ptr %.offload_mappers, i64 0, i64 3
  store ptr null, ptr %14
  %15 = getelementptr inbounds [4 x ptr], ptr %.offload_baseptrs, i32 0, i32 0
  %16 = getelementptr inbounds [4 x ptr], ptr %.offload_ptrs, i32 0, i32 0
  %17 = getelementptr inbounds [4 x i64], ptr %.offload_sizes, i32 0, i32 0
  %18 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 0
  store i32 3, ptr %18
  %19 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 1
  store i32 4, ptr %19
  %20 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 2
  store ptr %15, ptr %20
  %21 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 3
  store ptr %16, ptr %21
  %22 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 4
  store ptr %17, ptr %22
  %23 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 5
  store ptr @.offload_maptypes, ptr %23
  %24 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 6
  store ptr @.offload_mapnames, ptr %24
  %25 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 7
  store ptr null, ptr %25
  %26 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 8
  store i64 %i.count, ptr %26
  %27 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 9
  store i64 0, ptr %27
  %28 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 10
  store [3 x i32] zeroinitializer, ptr %28
  %29 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 11
  store [3 x i32] zeroinitializer, ptr %29
  %30 = getelementptr inbounds nuw %struct.__tgt_kernel_arguments, ptr %kernel_args, i32 0, i32 12
  store i32 0, ptr %30
  %31 = call i32 @__tgt_target_kernel(ptr @.ident.5, i64 -1, i32 0, i32 0, ptr @.__omp_offloading_37f3968c_0_sum_of_l9.region_id, ptr %kernel_args)
  %32 = icmp ne i32 %31, 0
  br i1 %32, label %omp_offload.failed, label %omp_offload.cont

omp_offload.failed:
  call void @__ompc_run_on_host(ptr @__omp_offloading_37f3968c_0_sum_of_l9, ptr %15, i32 0)
  br label %omp_offload.cont

omp_offload.cont:
  %sum = load double, ptr %sum.addr
  ret double %sum
}

define internal void @__omp_offloading_37f3968c_0_sum_of_l9(ptr %captures) {
entry:
  %n.addr = alloca i32
  %x.addr = alloca ptr
  %captures3 = alloca [3 x ptr]
  %0 = getelementptr inbounds ptr, ptr %captures, i64 0
  %sum = load ptr, ptr %0
  %1 = getelementptr inbounds ptr, ptr %captures, i64 1
  %n = load i64, ptr %1
  %2 = trunc i64 %n to i32
  store i32 %2, ptr %n.addr
  %3 = getelementptr inbounds ptr, ptr %captures, i64 2
  %x = load ptr, ptr %3
  store ptr %x, ptr %x.addr
  %n1 = load i32, ptr %n.addr
  %4 = freeze i32 %n1
  %n.bits = zext i32 %4 to i64
  %x2 = load ptr, ptr %x.addr
  %5 = getelementptr inbounds ptr, ptr %captures3, i64 0
  store ptr %sum, ptr %5
  %6 = getelementptr inbounds ptr, ptr %captures3, i64 1
  store i64 %n.bits, ptr %6
  %7 = getelementptr inbounds ptr, ptr %captures3, i64 2
  store ptr %x2, ptr %7
  call void @__ompc_fork_teams(i32 0, i32 0, ptr @sum_of_teams, ptr %captures3)
  ret void
}

define internal void @combine(ptr %omp_out, ptr %omp_in) {
entry:
  %value = load double, ptr %omp_out
  %value1 = load double, ptr %omp_in
  %sum = fadd double %value, %value1
  store double %sum, ptr %omp_out
  ret void
}
