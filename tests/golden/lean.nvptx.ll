@tile.shared_shared = internal addrspace(3) global [256 x i8] poison

define protected ptx_kernel void @__omp_offloading_52c9132_0_reverse_l6(ptr readnone captures(none) %launch.environment, ptr captures(none) %a) {
entry:
  %0 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %1 = tail call range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %2 = icmp samesign ult i32 %0, 64
  br i1 %2, label %iteration.body.i317, label %if.then36.i224

iteration.body.i317:
  %iteration.i316514 = phi i32 [ %iteration.next.i322, %iteration.body.i317 ], [ %0, %entry ]
  %converted.i318 = zext nneg i32 %iteration.i316514 to i64
  %element.addr.i319 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @tile.shared_shared to ptr), i64 %converted.i318
  %element.addr4.i320 = getelementptr inbounds nuw float, ptr %a, i64 %converted.i318
  %element.i321 = load float, ptr %element.addr4.i320
  store float %element.i321, ptr %element.addr.i319
  %iteration.next.i322 = add nuw nsw i32 %iteration.i316514, %1
  %3 = icmp samesign ult i32 %iteration.next.i322, 64
  br i1 %3, label %iteration.body.i317, label %if.then36.i224

if.then36.i224:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %4 = icmp samesign ult i32 %0, 64
  br i1 %4, label %iteration.body.i, label %if.then36.i

iteration.body.i:
  %iteration.i515 = phi i32 [ %iteration.next.i, %iteration.body.i ], [ %0, %if.then36.i224 ]
  %converted.i = zext nneg i32 %iteration.i515 to i64
  %element.addr.i = getelementptr inbounds nuw float, ptr %a, i64 %converted.i
  %difference.i = sub nuw nsw i32 63, %iteration.i515
  %converted3.i = zext nneg i32 %difference.i to i64
  %element.addr4.i = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @tile.shared_shared to ptr), i64 %converted3.i
  %element.i = load float, ptr %element.addr4.i
  store float %element.i, ptr %element.addr.i
  %iteration.next.i = add nuw nsw i32 %iteration.i515, %1
  %5 = icmp samesign ult i32 %iteration.next.i, 64
  br i1 %5, label %iteration.body.i, label %if.then36.i

if.then36.i:
  ret void
}
