; Of the counters that must not wrap, the vectoriser sees only the widest.

define void @change_two_widths(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %narrow = and i64 %i, 7
  %narrow.at = getelementptr i32, ptr %a, i64 %narrow
  store i32 1, ptr %narrow.at
  %wide = and i64 %i, 255
  %wide.at = getelementptr i32, ptr %a, i64 %wide
  store i32 1, ptr %wide.at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

define void @keep_one_width(ptr %a, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %narrow = and i64 %i, 7
  %narrow.at = getelementptr i32, ptr %a, i64 %narrow
  store i32 1, ptr %narrow.at
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}
