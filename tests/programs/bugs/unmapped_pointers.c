// Kernels that reach memory which the device does not have. The run goes on after each.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 8 };
struct Grid { int n; double *cells; };
struct Node { int value; struct Node *next; };

static int first(const int *values) {
  return values[0]; // bug: unmapped values
}

static void passed_to_a_function(int *data) {
  int got;
#pragma omp target map(from: got)
  got = first(data);
}

static void after_exit_data(int *data) {
#pragma omp target enter data map(to: data[0:N])
#pragma omp target exit data map(delete: data[0:N])
#pragma omp target
  data[1] = 1; // bug: unmapped data
}

static void rows_of_a_matrix(int *row) {
  int *rows[2] = {row, row};
#pragma omp target map(to: rows)
  rows[1][2] = 3; // bug: unmapped rows
}

static void member_behind_a_pointer(struct Grid *grid) {
#pragma omp target map(to: grid[0:1])
  grid->cells[3] = 1.0; // bug: unmapped grid->cells
}

static void mapped_in_the_wrong_order(struct Grid grid) {
  double *cells = grid.cells;
#pragma omp target data map(to: grid) map(tofrom: cells[0:N])
#pragma omp target
  grid.cells[0] = 2.0; // bug: unmapped grid.cells
}

static void linked_list(void) {
  struct Node tail = {2, NULL}, head = {1, &tail};
  int sum = 0;
#pragma omp target map(to: head) map(tofrom: sum)
  for (struct Node *node = &head; node;) {
    sum += node->value; // bug: unmapped node->value
    node = node->next;  // bug: unmapped node->next
  }
}

static void member_left_out(void) {
  struct { int low, high; } range = {1, 2};
#pragma omp target map(tofrom: range.low)
  range.low = range.high; // bug: unmapped range.high
}

static void host_pointer_as_device_pointer(int *data) {
#pragma omp target is_device_ptr(data)
  data[2] = 2; // bug: unmapped data
}

static void null_pointer(int *nothing) {
#pragma omp target
  *nothing = 1; // bug: unmapped nothing
}

static void by_hand(void) {
  int *raw = omp_target_alloc(N * sizeof *raw, 0);
  raw[0] = 1; // bug: unmapped raw
  omp_target_free(raw, 0);
#pragma omp target is_device_ptr(raw)
  raw[1] = 1; // bug: unmapped raw
}

static void device_address_on_the_host(int *data) {
#pragma omp target data map(to: data[0:N]) use_device_ptr(data)
  data[4] = 4; // bug: unmapped data
}

static void freed_in_the_kernel(void) {
#pragma omp target
  {
    int *scratch = malloc(N * sizeof *scratch);
    free(scratch);
    scratch[0] = 1; // bug: unmapped scratch
  }
}

int main(void) {
  int *data = calloc(N, sizeof *data);
  struct Grid grid = {N, calloc(N, sizeof(double))};
  passed_to_a_function(data);
  after_exit_data(data);
  rows_of_a_matrix(data);
  member_behind_a_pointer(&grid);
  mapped_in_the_wrong_order(grid);
  linked_list();
  member_left_out();
  host_pointer_as_device_pointer(data);
  null_pointer(NULL);
  by_hand();
  device_address_on_the_host(data);
  freed_in_the_kernel();
  puts("reached the end");
}
