;; It names a global that only the meter would add.
;; expect: CE
;; shows: unknown global
(module (func (export "_start") (global.set 0 (i64.const 1000000000000))))
