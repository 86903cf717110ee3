;; Each call fails with EFAULT (21) or EINVAL (28), and the sum is the exit code.
;; expect: RE
;; shows: exit code 112
(module
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "args_get" (func $args (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (memory 1)
  (data (i32.const 0) "\f0\ff\ff\ff\ff\ff\ff\ff")
  (func (export "_start")
    (call $write (i32.const 1) (i32.const -8) (i32.const 1) (i32.const 16))
    (i32.add (call $write (i32.const 1) (i32.const 0) (i32.const -1) (i32.const 16)))
    (i32.add (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 16)))
    (i32.add (call $random (i32.const 65535) (i32.const -1)))
    (i32.add (call $args (i32.const -1) (i32.const -1)))
    (call $exit)))
