;; expect: TLE
(module
  (table 1 funcref)
  (func (export "_start") (loop (drop (table.grow 0 (ref.null func) (i32.const 1000))) (br 0))))
