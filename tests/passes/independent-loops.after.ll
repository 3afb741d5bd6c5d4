define void @change_innermost(ptr %a, i64 %n) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float 1.000000e+00, ptr %at, align 4, !llvm.access.group
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_fmax(ptr %a, i64 %n, float %start) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0xFFF0000000000000, %entry ], [ %0, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at, align 4, !llvm.access.group
  %0 = call float @llvm.maximumnum.f32(float %best, float %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_minimum(ptr %a, i64 %n, float %start) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0x7FF0000000000000, %entry ], [ %0, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at, align 4, !llvm.access.group
  %0 = call float @llvm.minimumnum.f32(float %best, float %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_but_for_a_nan_that_wins(ptr %a, i64 %n, float %start) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0xFFF0000000000000, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at, align 4, !llvm.access.group
  %is.more = fcmp ugt float %x, %best
  %new = select i1 %is.more, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_but_for_a_start_that_may_be_nan(ptr %a, i64 %n, float %start) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ %start, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at, align 4, !llvm.access.group
  %is.more = fcmp ogt float %x, %best
  %new = select i1 %is.more, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_but_for_another_comparison(ptr %a, i64 %n, float %start) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0x7FF0000000000000, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at, align 4, !llvm.access.group
  %is.less = fcmp ogt float %start, %x
  %new = select i1 %is.less, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_fmin(ptr %a, i64 %n, float %start) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0x7FF0000000000000, %entry ], [ %0, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at, align 4, !llvm.access.group
  %0 = call float @llvm.minimumnum.f32(float %best, float %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel
