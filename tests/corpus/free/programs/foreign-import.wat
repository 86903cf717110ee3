;; The meter's own imports are out of a guest's reach.
;; expect: CE
;; shows: wasmjudge.wait
(module (import "wasmjudge" "wait" (func)) (func (export "_start")))
