; A loop loses its licence if joining strided accesses could move one past a store.

define void @change_load_after_store(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %even = getelementptr inbounds [2 x i32], ptr %a, i64 %i
  %odd = getelementptr inbounds i32, ptr %even, i64 1
  store i32 1, ptr %even, !llvm.access.group !2
  %x = load i32, ptr %odd, !llvm.access.group !2
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_store_last(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %even = getelementptr inbounds [2 x i32], ptr %a, i64 %i
  %odd = getelementptr inbounds i32, ptr %even, i64 1
  %x = load i32, ptr %odd, !llvm.access.group !2
  store i32 %x, ptr %even, !llvm.access.group !2
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_consecutive(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %even = getelementptr inbounds i32, ptr %a, i64 %i
  %odd = getelementptr inbounds i32, ptr %even, i64 1
  store i32 1, ptr %even, !llvm.access.group !2
  %x = load i32, ptr %odd, !llvm.access.group !2
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.parallel_accesses", !2}
!2 = distinct !{}
