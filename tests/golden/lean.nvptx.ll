@tile.shared_shared = internal addrspace(3) global [256 x i8] poison

define weak_odr protected ptx_kernel void @__omp_offloading_52c9132_0_reverse_l6(ptr %launch.environment, ptr %a) {
entry:
  %0 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %1 = tail call range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %2 = icmp samesign ult i32 %0, 64
  br i1 %2, label %iteration.body.i316, label %if.then36.i223

iteration.body.i316:
  %iteration.i315513 = phi i32 [ %iteration.next.i321, %iteration.body.i316 ], [ %0, %entry ]
  %converted.i317 = zext nneg i32 %iteration.i315513 to i64
  %element.addr.i318 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @tile.shared_shared to ptr), i64 %converted.i317
  %element.addr4.i319 = getelementptr inbounds nuw float, ptr %a, i64 %converted.i317
  %element.i320 = load float, ptr %element.addr4.i319
  store float %element.i320, ptr %element.addr.i318
  %iteration.next.i321 = add nuw nsw i32 %iteration.i315513, %1
  %3 = icmp samesign ult i32 %iteration.next.i321, 64
  br i1 %3, label %iteration.body.i316, label %if.then36.i223

if.then36.i223:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %4 = icmp samesign ult i32 %0, 64
  br i1 %4, label %iteration.body.i, label %if.then36.i

iteration.body.i:
  %iteration.i514 = phi i32 [ %iteration.next.i, %iteration.body.i ], [ %0, %if.then36.i223 ]
  %converted.i = zext nneg i32 %iteration.i514 to i64
  %element.addr.i = getelementptr inbounds nuw float, ptr %a, i64 %converted.i
  %difference.i = sub nuw nsw i32 63, %iteration.i514
  %converted3.i = zext nneg i32 %difference.i to i64
  %element.addr4.i = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @tile.shared_shared to ptr), i64 %converted3.i
  %element.i = load float, ptr %element.addr4.i
  store float %element.i, ptr %element.addr.i
  %iteration.next.i = add nuw nsw i32 %iteration.i514, %1
  %5 = icmp samesign ult i32 %iteration.next.i, 64
  br i1 %5, label %iteration.body.i, label %if.then36.i

if.then36.i:
  ret void
}
