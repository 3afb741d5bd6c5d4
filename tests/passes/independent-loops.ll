; Prepares for the vectorisers the loops whose iterations the plan has found independent.
declare void @anything()

define void @change_innermost(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float 1.0, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_unmarked(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float 1.0, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

; The iterations would share it.
define void @keep_with_a_stack(ptr %a, i64 %n) {
entry:
  %own = alloca i32
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float 1.0, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_atomic(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store atomic i32 1, ptr %at monotonic, align 4
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_volatile(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store volatile i32 1, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_call(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  call void @anything()
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @change_fmax(ptr %a, i64 %n, float %start) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0xFFF0000000000000, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %new = call float @llvm.maxnum.f32(float %best, float %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @change_minimum(ptr %a, i64 %n, float %start) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0x7FF0000000000000, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %is.less = fcmp ogt float %best, %x
  %new = select i1 %is.less, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @change_but_for_a_nan_that_wins(ptr %a, i64 %n, float %start) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0xFFF0000000000000, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %is.more = fcmp ugt float %x, %best
  %new = select i1 %is.more, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @change_but_for_a_start_that_may_be_nan(ptr %a, i64 %n, float %start) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ %start, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %is.more = fcmp ogt float %x, %best
  %new = select i1 %is.more, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_call_that_reads(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  call void @anything() memory(read) nounwind willreturn
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_call_that_may_not_return(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  call void @anything() memory(none) nounwind
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @change_but_for_another_comparison(ptr %a, i64 %n, float %start) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0x7FF0000000000000, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %is.less = fcmp ogt float %start, %x
  %new = select i1 %is.less, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

define void @change_fmin(ptr %a, i64 %n, float %start) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0x7FF0000000000000, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at
  %new = call float @llvm.minnum.f32(float %best, float %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"ompc.loop.independent"}
