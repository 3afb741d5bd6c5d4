// Members, pointers that alias, sections that start late, and mappers inside mappers.
// on purpose: stale
#include <assert.h>
#include <omp.h>
#include <stdlib.h>

struct Vector { int n; double *data; };
#pragma omp declare mapper(struct Vector v) map(v.n, v.data[0 : v.n])
struct Model { int steps; struct Vector weights, biases[2]; };

struct Node { int value, children; struct Node *child; };
#pragma omp declare mapper(struct Node n) map(n, n.child[0 : n.children])

struct Plain { char tag; int count; double scale; int *cells; int untouched; };

static void scale(const int *in, int *out, int n) {
#pragma omp target teams distribute parallel for map(to : in[:n]) map(from : out[:n])
  for (int i = 0; i < n; i++)
    out[i] = 2 * in[i];
}

static int total(const struct Node *node) {
  int sum = node->value;
  for (int i = 0; i < node->children; i++)
    sum += total(&node->child[i]);
  return sum;
}

static void members(void) {
  int cells[4] = {1, 2, 3, 4};
  struct Plain plain = {'p', 4, 0.5, cells, 9}, *pointer = &plain;
#pragma omp target map(to : plain.count) map(plain.scale, plain.cells[1 : 2])
  plain.cells[2] = plain.scale = plain.count;
  assert(cells[2] == 4 && plain.scale == 4 && plain.cells == cells && plain.untouched == 9);

#pragma omp target enter data map(to : pointer[0 : 1], pointer->cells[0 : 4])
#pragma omp target
  pointer->cells[0] = pointer->count + 1;
  assert(cells[0] == 1);
#pragma omp target exit data map(from : pointer->cells[0 : 4]) map(release : pointer[0 : 1])
  assert(cells[0] == 5 && !omp_target_is_present(pointer, omp_get_default_device()));
}

static void sections(void) {
  static const int constants[3] = {1, 2, 3};
  int a[8] = {1, 2, 3, 4, 5, 6, 7, 8}, *p = a;
  scale(a, a, 8);
  assert(a[7] == 16);
#pragma omp target data map(p[4 : 4])
  {
#pragma omp target
    p[5] = constants[2];
#pragma omp target
    a[6] = -1;
  }
  assert(a[5] == 3 && a[6] == -1);
#pragma omp target map(a)
  p[1] = 0;
  assert(a[1] == 0);
}

static void mappers(void) {
  double w[3] = {1, 2, 3}, b0[1] = {10}, b1[2] = {20, 30};
  struct Model model = {1, {3, w}, {{1, b0}, {2, b1}}};
#pragma omp target
  model.weights.data[2] += model.biases[1].data[1] + model.steps++;
  assert(w[2] == 34 && model.steps == 2 && model.weights.data == w);

  struct Node leaves[2] = {{3, 0, NULL}, {4, 0, NULL}}, middle = {2, 2, leaves}, root = {1, 1, &middle};
  int sum = 0;
#pragma omp target map(to : root) map(from : sum)
  sum = total(&root);
  assert(sum == 10);
}

static void deferred_firstprivate(void) {
  int table[3] = {1, 2, 3}, result = 0;
#pragma omp target firstprivate(table) map(from : result) nowait
  result = table[1]++;
  table[1] = 100;
#pragma omp taskwait
  assert(result == 2 && table[1] == 100);
}

int main(void) {
  members();
  sections();
  mappers();
  deferred_firstprivate();
  return 0;
}
