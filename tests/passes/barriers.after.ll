define ptx_kernel void @change_ends(ptr %a) {
  store i32 1, ptr %a, align 4
  ret void
}

define ptx_kernel void @change_one_of_two(ptr %a) {
  store i32 1, ptr %a, align 4
  call void @__ompc_compilers_barrier()
  %x = load i32, ptr %a, align 4
  ret void
}

define ptx_kernel void @change_beside_users(ptr %a) {
  store i32 1, ptr %a, align 4
  call void @__ompc_sync_team()
  %x = load i32, ptr %a, align 4
  ret void
}

define ptx_kernel void @change_beside_regions(ptr %a) {
  %all = call i32 @__ompc_vgpu_threads()
  store i32 1, ptr %a, align 4
  call void @__ompc_vgpu_sync_threads(i32 %all)
  %x = load i32, ptr %a, align 4
  ret void
}

define ptx_kernel void @change_between_reads(ptr %a) {
  %x = load i32, ptr %a, align 4
  %y = load i32, ptr %a, align 4
  %own = alloca i32, align 4
  store i32 %x, ptr %own, align 4
  store i32 %y, ptr %own, align 4
  ret void
}

define ptx_kernel void @change_first_thread_only(ptr %a) {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x = load i32, ptr %a, align 4
  %next = add i32 %x, 1
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all

first:                                            ; preds = %0
  store i32 %next, ptr %a, align 4
  br label %all

all:                                              ; preds = %first, %0
  ret void
}

define ptx_kernel void @change_different_memories(ptr %a) {
  store i32 1, ptr addrspace(3) @tile, align 4
  store i32 1, ptr addrspace(3) @other, align 4
  store i32 1, ptr %a, align 4
  ret void
}

define ptx_kernel void @change_stack_and_constants(ptr %a) {
  call void @anything()
  %own = alloca i32, align 4
  %x = load i32, ptr @table, align 4
  store i32 %x, ptr %own, align 4
  ret void
}

define ptx_kernel void @change_tile_that_no_call_reaches(ptr %a) {
  store i32 1, ptr addrspace(3) @tile, align 4
  call void @anything()
  ret void
}

define ptx_kernel void @change_beside_shuffle(ptr %a) {
  %x = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 1, i32 1, i32 31)
  store i32 %x, ptr %a, align 4
  ret void
}

define ptx_kernel void @change_deep_in_first_thread(ptr %a) {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %outer, label %between

outer:                                            ; preds = %0
  br label %inner

inner:                                            ; preds = %outer
  store i32 1, ptr %a, align 4
  br label %between

between:                                          ; preds = %inner, %0
  br i1 %is.first, label %first, label %all

first:                                            ; preds = %between
  store i32 1, ptr %a, align 4
  br label %all

all:                                              ; preds = %first, %between
  ret void
}
