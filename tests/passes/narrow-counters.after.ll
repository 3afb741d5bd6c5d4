define void @change_two_widths(ptr %a, i64 %n) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %narrow = and i64 %i, 7
  %0 = freeze i64 %narrow
  %narrow.at = getelementptr i32, ptr %a, i64 %0
  store i32 1, ptr %narrow.at, align 4
  %wide = and i64 %i, 255
  %wide.at = getelementptr i32, ptr %a, i64 %wide
  store i32 1, ptr %wide.at, align 4
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done

done:                                             ; preds = %turn
  ret void
}
