// expect: AC
module.exports.twice = (n) => 2 * n;
