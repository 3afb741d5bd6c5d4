// A list is copied node by node, and a kernel aims each device link at the device's next node.
// The host's links are meant to stay as they are.
// devices: vgpu
// flags: -fsanitize=offload
#include <stdio.h>

struct Link {
  int weight;
  struct Link *next;
};

int main(void) {
  struct Link links[3][2] = {{{1, links[1]}}, {{20, links[2]}}, {{300, NULL}}}, *head = links[0];
  for (struct Link *at = head; at; at = at->next) {
#pragma omp target enter data map(to: at[0:1])
  }
  for (struct Link *at = head; at->next; at = at->next) {
    struct Link *following = at->next;
#pragma omp target
    at->next = following;
  }

  int total = 0;
#pragma omp target map(tofrom: total)
  for (struct Link *at = head; at; at = at->next)
    total += at->weight;

  for (struct Link *at = head; at; at = at->next) {
#pragma omp target exit data map(delete: at[0:1])
  }
  printf("total %d\n", total);
  return 0;
}
