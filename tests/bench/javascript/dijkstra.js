// Shortest paths, with a binary heap of pairs.
class Heap {
  items = [];

  push(item) {
    let at = this.items.length;
    while (at > 0 && this.items[(at - 1) >> 1][0] > item[0]) {
      this.items[at] = this.items[(at - 1) >> 1];
      at = (at - 1) >> 1;
    }
    this.items[at] = item;
  }

  pop() {
    const { items } = this;
    const [top, last] = [items[0], items.pop()];
    if (items.length === 0) return top;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1][0] < items[child][0]) child++;
      if (items[child][0] >= last[0]) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
    return top;
  }
}

const n = 150000;
const edges = Array.from({ length: n }, (_, v) => [2, 3, 7, 11].map((k) => [(v * k + 1) % n, (v * 31 + k) % 1000]));
const distance = new Array(n).fill(Infinity);
const heap = new Heap();
distance[0] = 0;
heap.push([0, 0]);
while (heap.items.length > 0) {
  const [here, vertex] = heap.pop();
  if (here > distance[vertex]) continue;
  for (const [to, length] of edges[vertex]) {
    if (here + length >= distance[to]) continue;
    distance[to] = here + length;
    heap.push([distance[to], to]);
  }
}
console.log(distance.filter(Number.isFinite).reduce((sum, each) => sum + each));
