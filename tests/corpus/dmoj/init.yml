checker: { name: floats, args: { precision: 2 } }
test_cases:
  - { in: 1.in, out: 1.out, points: 0 }
  - { in: 3.in, out: 3.out, points: 7 }
  - { points: 20, batched: [{ in: 2.in, out: 2.out }, { in: 1.in, out: 1.out }] }
  - { points: 30, batched: [{ in: 3.in, out: 3.out }], dependencies: [1] }
  - { points: 43, batched: [{ in: 1.in, out: 1.out }, { in: 3.in, out: 3.out }] }
