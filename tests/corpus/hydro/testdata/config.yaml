time: 1s
memory: 128m
subtasks:
  - { id: 1, score: 20, type: sum, cases: [{ input: 1.in, output: 1.out }, { input: 2.in, output: 2.out }] }
  - { id: 2, score: 15, type: max, cases: [{ input: 2.in, output: 2.out }, { input: 3.in, output: 3.out }] }
  - { id: 3, if: [1], cases: [{ input: 3.in, output: 3.out }] }
  - { id: 4, time: 500ms, cases: [{ input: 1.in, output: 1.out }, { input: 3.in, output: 3.out }] }
