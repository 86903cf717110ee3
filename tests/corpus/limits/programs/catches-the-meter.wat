;; expect: TLE
(module (func (export "_start") (loop $again (try_table (catch_all $again) (loop (br 0))))))
