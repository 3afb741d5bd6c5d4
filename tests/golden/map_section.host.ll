@.offload_maptypes = private constant [1 x i64] [i64 1]

define dso_local void @f(ptr %p, i64 %n) {
entry:
  %p.addr = alloca ptr
  %n.addr = alloca i64
  %.offload_baseptrs = alloca [1 x ptr]
  %.offload_ptrs = alloca [1 x ptr]
  %.offload_mappers = alloca [1 x ptr]
  %.offload_sizes = alloca [1 x i64]
  store ptr %p, ptr %p.addr
  store i64 %n, ptr %n.addr
  %p1 = load ptr, ptr %p.addr
  %p2 = load ptr, ptr %p.addr
  %element.addr = getelementptr inbounds double, ptr %p2, i64 2
  %n3 = load i64, ptr %n.addr
  %bytes = mul i64 %n3, 8
  %0 = getelementptr inbounds [1 x ptr], ptr %.offload_baseptrs, i32 0, i32 0
  store ptr %p1, ptr %0
  %1 = getelementptr inbounds [1 x ptr], ptr %.offload_ptrs, i32 0, i32 0
  store ptr %element.addr, ptr %1
  %2 = getelementptr inbounds [1 x i64], ptr %.offload_sizes, i32 0, i32 0
  store i64 %bytes, ptr %2
  %3 = getelementptr inbounds [1 x ptr], ptr %.offload_mappers, i64 0, i64 0
  store ptr null, ptr %3
  %4 = getelementptr inbounds [1 x ptr], ptr %.offload_baseptrs, i32 0, i32 0
  %5 = getelementptr inbounds [1 x ptr], ptr %.offload_ptrs, i32 0, i32 0
  %6 = getelementptr inbounds [1 x i64], ptr %.offload_sizes, i32 0, i32 0
  call void @__tgt_target_data_begin_mapper(ptr @.ident, i64 -1, i32 1, ptr %4, ptr %5, ptr %6, ptr @.offload_maptypes, ptr @.offload_mapnames, ptr null)
  ret void
}
