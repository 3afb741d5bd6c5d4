@tile.shared_shared = internal addrspace(3) global [256 x i8] poison

define protected ptx_kernel void @__omp_offloading_52c9132_0_reverse_l6(ptr readnone captures(none) %launch.environment, ptr captures(none) %a) {
entry:
  %0 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %1 = tail call range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %2 = icmp samesign ult i32 %0, 64
  br i1 %2, label %iteration.body.i317.preheader, label %if.then36.i224

iteration.body.i317.preheader:
  %3 = zext nneg i32 %0 to i64
  %4 = getelementptr float, ptr addrspacecast (ptr addrspace(3) @tile.shared_shared to ptr), i64 %3
  %5 = tail call i64 asm "mul.wide.u32 $0, $1, $2;", "=l,r,n"(i32 %1, i32 4)
  %6 = zext nneg i32 %0 to i64
  %7 = getelementptr float, ptr %a, i64 %6
  %8 = tail call i64 asm "mul.wide.u32 $0, $1, $2;", "=l,r,n"(i32 %1, i32 4)
  br label %iteration.body.i317

iteration.body.i317:
  %stepped516 = phi ptr [ %7, %iteration.body.i317.preheader ], [ %11, %iteration.body.i317 ]
  %stepped = phi ptr [ %4, %iteration.body.i317.preheader ], [ %10, %iteration.body.i317 ]
  %iteration.i316514 = phi i32 [ %0, %iteration.body.i317.preheader ], [ %iteration.next.i322, %iteration.body.i317 ]
  %element.i321 = load float, ptr %stepped516
  store float %element.i321, ptr %stepped
  %iteration.next.i322 = add nuw nsw i32 %iteration.i316514, %1
  %9 = icmp samesign ult i32 %iteration.next.i322, 64
  %10 = getelementptr i8, ptr %stepped, i64 %5
  %11 = getelementptr i8, ptr %stepped516, i64 %8
  br i1 %9, label %iteration.body.i317, label %if.then36.i224

if.then36.i224:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %12 = icmp samesign ult i32 %0, 64
  br i1 %12, label %iteration.body.i.preheader, label %if.then36.i

iteration.body.i.preheader:
  %13 = zext nneg i32 %0 to i64
  %14 = getelementptr float, ptr %a, i64 %13
  %15 = tail call i64 asm "mul.wide.u32 $0, $1, $2;", "=l,r,n"(i32 %1, i32 4)
  br label %iteration.body.i

iteration.body.i:
  %stepped517 = phi ptr [ %14, %iteration.body.i.preheader ], [ %17, %iteration.body.i ]
  %iteration.i515 = phi i32 [ %0, %iteration.body.i.preheader ], [ %iteration.next.i, %iteration.body.i ]
  %difference.i = sub nuw nsw i32 63, %iteration.i515
  %converted3.i = zext nneg i32 %difference.i to i64
  %element.addr4.i = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @tile.shared_shared to ptr), i64 %converted3.i
  %element.i = load float, ptr %element.addr4.i
  store float %element.i, ptr %stepped517
  %iteration.next.i = add nuw nsw i32 %iteration.i515, %1
  %16 = icmp samesign ult i32 %iteration.next.i, 64
  %17 = getelementptr i8, ptr %stepped517, i64 %15
  br i1 %16, label %iteration.body.i, label %if.then36.i

if.then36.i:
  ret void
}
