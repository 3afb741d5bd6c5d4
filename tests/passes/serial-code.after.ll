define ptx_kernel void @change_not_passed(ptr %a) {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done

serial:                                           ; preds = %entry
  call void @__ompc_keep_generic()
  call void @work(ptr %a)
  br label %done

done:                                             ; preds = %serial, %entry
  ret void
}

define ptx_kernel void @change_calls_passed(ptr %a) {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done

serial:                                           ; preds = %entry
  call void @work(ptr %a)
  br label %done

done:                                             ; preds = %serial, %entry
  ret void
}

define ptx_kernel void @change_calls_not_passed(ptr %a) {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done

serial:                                           ; preds = %entry
  call void @__ompc_keep_generic()
  call void @work(ptr %a)
  br label %done

done:                                             ; preds = %serial, %entry
  ret void
}

define ptx_kernel void @change_calls_never_judged(ptr %a) {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done

serial:                                           ; preds = %entry
  call void @__ompc_keep_generic()
  call void @work(ptr %a)
  br label %done

done:                                             ; preds = %serial, %entry
  ret void
}

define ptx_kernel void @change_calls_ring(ptr %a) {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done

serial:                                           ; preds = %entry
  call void @work(ptr %a)
  call void @ping(ptr %a)
  br label %done

done:                                             ; preds = %serial, %entry
  ret void
}
