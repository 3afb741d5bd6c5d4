; Runs in lockstep the independent iterations that have a loop inside.

define void @change_sum(ptr %a, ptr %b, i64 %n) {
entry:
  br label %row
row:
  %i = phi i64 [ 0, %entry ], [ %next, %end ]
  br label %turn
turn:
  %k = phi i64 [ 0, %row ], [ %after, %turn ]
  %sum = phi float [ 0.0, %row ], [ %new, %turn ]
  %from = getelementptr inbounds [64 x float], ptr %b, i64 %k, i64 %i
  %x = load float, ptr %from
  %new = fadd float %sum, %x
  %after = add nuw nsw i64 %k, 1
  %goes.on = icmp slt i64 %after, %n
  br i1 %goes.on, label %turn, label %end
end:
  %result = phi float [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float %result, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %row, label %done, !llvm.loop !0
done:
  ret void
}

define void @change_triangle(ptr %a, ptr %b, i64 %n) {
entry:
  br label %row
row:
  %i = phi i64 [ 0, %entry ], [ %next, %end ]
  br label %turn
turn:
  %k = phi i64 [ 0, %row ], [ %after, %turn ]
  %sum = phi float [ 0.0, %row ], [ %new, %turn ]
  %from = getelementptr inbounds [64 x float], ptr %b, i64 %k, i64 %i
  %x = load float, ptr %from
  %new = fadd float %sum, %x
  %after = add nuw nsw i64 %k, 1
  %goes.on = icmp slt i64 %after, %i
  br i1 %goes.on, label %turn, label %end
end:
  %result = phi float [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float %result, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %row, label %done, !llvm.loop !0
done:
  ret void
}

; LLVM vectorises the inner loop itself.
define void @keep_sum_that_may_be_regrouped(ptr %a, ptr %b, i64 %n) {
entry:
  br label %row
row:
  %i = phi i64 [ 0, %entry ], [ %next, %end ]
  br label %turn
turn:
  %k = phi i64 [ 0, %row ], [ %after, %turn ]
  %sum = phi float [ 0.0, %row ], [ %new, %turn ]
  %from = getelementptr inbounds float, ptr %b, i64 %k
  %x = load float, ptr %from
  %new = fadd reassoc float %sum, %x
  %after = add nuw nsw i64 %k, 1
  %goes.on = icmp slt i64 %after, %n
  br i1 %goes.on, label %turn, label %end
end:
  %result = phi float [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float %result, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %row, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_value_from_the_last_iteration(ptr %a, ptr %b, i64 %n) {
entry:
  br label %row
row:
  %i = phi i64 [ 0, %entry ], [ %next, %end ]
  %last = phi float [ 0.0, %entry ], [ %result, %end ]
  br label %turn
turn:
  %k = phi i64 [ 0, %row ], [ %after, %turn ]
  %sum = phi float [ 0.0, %row ], [ %new, %turn ]
  %from = getelementptr inbounds float, ptr %b, i64 %k
  %x = load float, ptr %from
  %new = fadd float %sum, %last
  %after = add nuw nsw i64 %k, 1
  %goes.on = icmp slt i64 %after, %n
  br i1 %goes.on, label %turn, label %end
end:
  %result = phi float [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float %result, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %row, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_unknown_count(ptr %a, ptr %b, i64 %n) {
entry:
  br label %row
row:
  %i = phi i64 [ 0, %entry ], [ %next, %end ]
  br label %turn
turn:
  %k = phi i64 [ 0, %row ], [ %after, %turn ]
  %sum = phi float [ 0.0, %row ], [ %new, %turn ]
  %from = getelementptr inbounds float, ptr %b, i64 %k
  %x = load float, ptr %from
  %new = fadd float %sum, %x
  %after = add nuw nsw i64 %k, 1
  %goes.on = icmp slt i64 %after, %n
  br i1 %goes.on, label %turn, label %end
end:
  %result = phi float [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float %result, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = fcmp olt float %result, 9.0
  br i1 %more, label %row, label %done, !llvm.loop !0
done:
  ret void
}

define void @keep_volatile(ptr %a, ptr %b, i64 %n) {
entry:
  br label %row
row:
  %i = phi i64 [ 0, %entry ], [ %next, %end ]
  br label %turn
turn:
  %k = phi i64 [ 0, %row ], [ %after, %turn ]
  %sum = phi float [ 0.0, %row ], [ %new, %turn ]
  %from = getelementptr inbounds float, ptr %b, i64 %k
  %x = load float, ptr %from
  %y = load volatile float, ptr %from
  %new = fadd float %sum, %y
  %after = add nuw nsw i64 %k, 1
  %goes.on = icmp slt i64 %after, %n
  br i1 %goes.on, label %turn, label %end
end:
  %result = phi float [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float %result, ptr %at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %row, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"ompc.loop.independent"}
