;; expect: TLE
(module (func $spin (export "_start") (return_call $spin)))
