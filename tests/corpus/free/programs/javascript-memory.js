// expect: MLE
const rows = [];
for (;;) rows.push(new Float64Array(1e6));
