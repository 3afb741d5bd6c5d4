define internal void @combine(ptr %omp_out, ptr %omp_in) {
entry:
  call void @widen(ptr %omp_out, ptr %omp_in)
  ret void
}
