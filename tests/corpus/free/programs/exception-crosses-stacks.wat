;; An exception thrown 200,000 calls down reaches its handler with its value.
;; expect: RE
;; shows: exit code 42
(module
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (tag $found (param i32))
  (func $descend (param $depth i32) (result i32)
    (if (i32.eqz (local.get $depth)) (then (throw $found (i32.const 42))))
    (i32.add (call $descend (i32.sub (local.get $depth) (i32.const 1))) (i32.const 1)))
  (func (export "_start")
    (call $exit
      (block $caught (result i32)
        (try_table (catch $found $caught) (drop (call $descend (i32.const 200000))))
        (i32.const 1)))))
