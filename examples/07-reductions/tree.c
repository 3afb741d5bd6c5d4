// Draws the tree of a reduction, with an operator that writes down what it combines.
#include <stdio.h>

typedef struct {
  char text[128];
} Tree;

static char *append(char *end, const char *text) {
  while (*text)
    *end++ = *text++;
  return end;
}

// The empty tree is this operator's zero.
static Tree join(Tree left, Tree right) {
  if (!left.text[0] || !right.text[0])
    return left.text[0] ? left : right;
  Tree both = {"("};
  append(append(append(append(both.text + 1, left.text), "+"), right.text), ")");
  return both;
}

#pragma omp declare reduction(join : Tree : omp_out = join(omp_out, omp_in))

static void draw(int teams, int threads) {
  Tree tree = {""};
#pragma omp target teams distribute parallel for reduction(join: tree) \
    num_teams(teams) num_threads(threads)
  for (int i = 0; i < 8; i++)
    tree = join(tree, (Tree){{'a' + i}});
  printf("%d x %d: %s\n", teams, threads, tree.text);
}

int main(void) {
  draw(1, 1);
  draw(1, 8);
  draw(2, 4);
  draw(2, 2);
}
