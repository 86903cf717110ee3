;; A trap is not an exception, not even after it has crossed from one stack to another.
;; expect: RE
;; shows: division by zero
(module
  (func $descend (param $depth i32) (result i32)
    (drop (i32.div_u (i32.const 1) (local.get $depth)))
    (i32.add (call $descend (i32.sub (local.get $depth) (i32.const 1))) (i32.const 1)))
  (func (export "_start")
    (block $caught (try_table (catch_all $caught) (drop (call $descend (i32.const 100000)))))))
