// The device would have a copy of `row` that nothing keeps up to date.
static int row[4];
static int *const rows[] = {row};
static int first(void) { return rows[0][0]; } // error: variable-behind-initializer

int main(void) {
#pragma omp target
  first();
}
