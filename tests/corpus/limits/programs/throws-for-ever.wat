;; expect: TLE
(module
  (tag $again)
  (func $throw (throw $again))
  (func (export "_start") (loop $again (try_table (catch $again $again) (call $throw)))))
