; Only a barrier of the compiler's goes, and only if it orders nothing.
@tile = internal addrspace(3) global i32 poison
@other = internal addrspace(3) global i32 poison
@passed = internal addrspace(3) global i32 poison
@named = internal addrspace(3) global i32 poison
@table = constant i32 7
@count = global i32 0
declare void @__ompc_compilers_barrier()
declare void @__ompc_sync_team()
declare void @anything()
declare i32 @number() memory(none)
declare i32 @__ompc_vgpu_threads() memory(none)
declare void @__ompc_vgpu_sync_threads(i32)

define internal void @writes_named() {
  store i32 1, ptr addrspace(3) @named
  ret void
}

; The ends of a kernel order everything.
define ptx_kernel void @change_ends(ptr %a) "ompc-obstacle-to-lean"="" {
  call void @__ompc_compilers_barrier()
  store i32 1, ptr %a
  call void @__ompc_compilers_barrier()
  ret void
}

define ptx_kernel void @change_one_of_two(ptr %a) "ompc-obstacle-to-lean"="" {
  store i32 1, ptr %a
  call void @__ompc_compilers_barrier()
  call void @__ompc_compilers_barrier()
  %x = load i32, ptr %a
  ret void
}

define ptx_kernel void @change_beside_users(ptr %a) "ompc-obstacle-to-lean"="" {
  store i32 1, ptr %a
  call void @__ompc_compilers_barrier()
  call void @__ompc_sync_team()
  %x = load i32, ptr %a
  ret void
}

define ptx_kernel void @change_beside_regions(ptr %a) "ompc-obstacle-to-lean"="" {
  %all = call i32 @__ompc_vgpu_threads()
  store i32 1, ptr %a
  call void @__ompc_compilers_barrier()
  call void @__ompc_vgpu_sync_threads(i32 %all)
  %x = load i32, ptr %a
  ret void
}

; That barrier is not for the whole team.
define ptx_kernel void @keep_beside_some_threads(ptr %a) "ompc-obstacle-to-lean"="" {
  call void @__ompc_vgpu_sync_threads(i32 32)
  call void @__ompc_compilers_barrier()
  %x = load i32, ptr %a
  ret void
}

; Another thread may wait for it in another copy of the code.
define ptx_kernel void @keep_users(ptr %a) "ompc-obstacle-to-lean"="" {
  call void @__ompc_sync_team()
  call void @__ompc_sync_team()
  ret void
}

define ptx_kernel void @keep_not_lean(ptr %a) {
  call void @__ompc_compilers_barrier()
  ret void
}

define ptx_kernel void @change_between_reads(ptr %a) "ompc-obstacle-to-lean"="" {
  %x = load i32, ptr %a
  call void @__ompc_compilers_barrier()
  %y = load i32, ptr %a
  %own = alloca i32
  store i32 %x, ptr %own
  store i32 %y, ptr %own
  ret void
}

define ptx_kernel void @keep_write_then_read(ptr %a) "ompc-obstacle-to-lean"="" {
  store i32 1, ptr %a
  call void @__ompc_compilers_barrier()
  %x = load i32, ptr %a
  ret void
}

define ptx_kernel void @keep_first_write_then_read(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  br label %all
all:
  call void @__ompc_compilers_barrier()
  %x = load i32, ptr %a
  %own = alloca i32
  store i32 %x, ptr %own
  ret void
}

define ptx_kernel void @keep_read_then_first_write(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x = load i32, ptr %a
  %own = alloca i32
  store i32 %x, ptr %own
  call void @__ompc_compilers_barrier()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  br label %all
all:
  ret void
}

define ptx_kernel void @keep_write_then_first_write(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 1, ptr %a
  call void @__ompc_compilers_barrier()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  br label %all
all:
  ret void
}

; Thread 0's accesses are in order among themselves.
define ptx_kernel void @change_first_thread_only(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x = load i32, ptr %a
  %next = add i32 %x, 1
  call void @__ompc_compilers_barrier()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 %next, ptr %a
  br label %all
all:
  ret void
}

define ptx_kernel void @keep_read_that_others_divide_by(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x = load i32, ptr %a
  %part = sdiv i32 1, %x
  call void @__ompc_compilers_barrier()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 %part, ptr %a
  br label %all
all:
  ret void
}

define ptx_kernel void @keep_other_threads(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is.first = icmp ne i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  br label %all
all:
  call void @__ompc_compilers_barrier()
  %is.first2 = icmp eq i32 %me, 0
  br i1 %is.first2, label %first2, label %all2
first2:
  store i32 1, ptr %a
  br label %all2
all2:
  ret void
}

define ptx_kernel void @keep_ordered_test(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is.first = icmp slt i32 %me, 0
  br i1 %is.first, label %all, label %first
first:
  store i32 1, ptr %a
  br label %all
all:
  call void @__ompc_compilers_barrier()
  %is.first2 = icmp eq i32 %me, 0
  br i1 %is.first2, label %first2, label %all2
first2:
  store i32 1, ptr %a
  br label %all2
all2:
  ret void
}

define ptx_kernel void @keep_other_number(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @number()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  br label %all
all:
  call void @__ompc_compilers_barrier()
  %is.first2 = icmp eq i32 %me, 0
  br i1 %is.first2, label %first2, label %all2
first2:
  store i32 1, ptr %a
  br label %all2
all2:
  ret void
}

; It may tell another team that the tile is written.
define ptx_kernel void @keep_atomic(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr @count
  br label %all
all:
  call void @__ompc_compilers_barrier()
  %is.first2 = icmp eq i32 %me, 0
  br i1 %is.first2, label %first2, label %all2
first2:
  store atomic i32 1, ptr %a monotonic, align 4
  br label %all2
all2:
  ret void
}

define ptx_kernel void @change_different_memories(ptr %a) "ompc-obstacle-to-lean"="" {
  store i32 1, ptr addrspace(3) @tile
  call void @__ompc_compilers_barrier()
  store i32 1, ptr addrspace(3) @other
  store i32 1, ptr %a
  ret void
}

define ptx_kernel void @keep_same_tile(ptr %a) "ompc-obstacle-to-lean"="" {
  store i32 1, ptr addrspace(3) @tile
  call void @__ompc_compilers_barrier()
  store i32 2, ptr addrspace(3) @tile
  ret void
}

define ptx_kernel void @keep_variable_and_argument(ptr %a) "ompc-obstacle-to-lean"="" {
  store i32 1, ptr @count
  call void @__ompc_compilers_barrier()
  store i32 1, ptr %a
  ret void
}

define ptx_kernel void @change_stack_and_constants(ptr %a) "ompc-obstacle-to-lean"="" {
  call void @anything()
  call void @__ompc_compilers_barrier()
  %own = alloca i32
  %x = load i32, ptr @table
  store i32 %x, ptr %own
  ret void
}

define ptx_kernel void @keep_call_then_write(ptr %a) "ompc-obstacle-to-lean"="" {
  call void @anything()
  call void @__ompc_compilers_barrier()
  store i32 1, ptr %a
  ret void
}

define ptx_kernel void @keep_write_then_call(ptr %a) "ompc-obstacle-to-lean"="" {
  store i32 1, ptr %a
  call void @__ompc_compilers_barrier()
  call void @anything()
  ret void
}

define ptx_kernel void @change_tile_that_no_call_reaches(ptr %a) "ompc-obstacle-to-lean"="" {
  store i32 1, ptr addrspace(3) @tile
  call void @__ompc_compilers_barrier()
  call void @anything()
  ret void
}

define ptx_kernel void @keep_tile_whose_address_is_passed(ptr %a) "ompc-obstacle-to-lean"="" {
  store ptr addrspace(3) @passed, ptr %a
  call void @__ompc_sync_team()
  store i32 1, ptr addrspace(3) @passed
  call void @__ompc_compilers_barrier()
  call void @anything()
  ret void
}

define ptx_kernel void @keep_tile_that_a_function_names(ptr %a) "ompc-obstacle-to-lean"="" {
  store i32 1, ptr addrspace(3) @named
  call void @__ompc_compilers_barrier()
  call void @writes_named()
  ret void
}

define ptx_kernel void @keep_loaded_pointer(ptr %a) "ompc-obstacle-to-lean"="" {
  %p = load ptr, ptr %a
  call void @__ompc_sync_team()
  store i32 1, ptr addrspace(3) @passed
  call void @__ompc_compilers_barrier()
  store i32 2, ptr %p
  ret void
}

define ptx_kernel void @keep_memset(ptr %a) "ompc-obstacle-to-lean"="" {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 8, i1 false)
  call void @__ompc_compilers_barrier()
  store i32 1, ptr %a
  ret void
}

define ptx_kernel void @keep_round_the_loop(ptr %a, i1 %again) "ompc-obstacle-to-lean"="" {
  br label %turn
turn:
  call void @__ompc_compilers_barrier()
  store i32 1, ptr %a
  br i1 %again, label %turn, label %done
done:
  ret void
}

define ptx_kernel void @keep_branch_that_all_take(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %both, label %both
both:
  store i32 1, ptr %a
  call void @__ompc_compilers_barrier()
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  br label %all
all:
  ret void
}

define ptx_kernel void @keep_read_that_others_compute_with(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is.first = icmp eq i32 %me, 0
  %x = load i32, ptr %a
  %next = add i32 %x, 1
  %own = alloca i32
  store i32 %next, ptr %own
  call void @__ompc_compilers_barrier()
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  br label %all
all:
  ret void
}

define ptx_kernel void @keep_read_that_others_carry_on(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is.first = icmp eq i32 %me, 0
  %x = load i32, ptr %a
  call void @__ompc_compilers_barrier()
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  br label %all
all:
  %carried = phi i32 [ %x, %0 ], [ 0, %first ]
  ret void
}

; It may tell another team that this one has written its tile.
define ptx_kernel void @keep_atomic_elsewhere(ptr %a) "ompc-obstacle-to-lean"="" {
  store i32 1, ptr addrspace(3) @passed
  call void @__ompc_compilers_barrier()
  store atomic i32 1, ptr %a monotonic, align 4
  ret void
}

define ptx_kernel void @change_beside_shuffle(ptr %a) "ompc-obstacle-to-lean"="" {
  %x = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 1, i32 1, i32 31)
  call void @__ompc_compilers_barrier()
  store i32 %x, ptr %a
  ret void
}

define ptx_kernel void @change_deep_in_first_thread(ptr %a) "ompc-obstacle-to-lean"="" {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %outer, label %between
outer:
  br label %inner
inner:
  store i32 1, ptr %a
  br label %between
between:
  call void @__ompc_compilers_barrier()
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  br label %all
all:
  ret void
}
