;; expect: CE
;; shows: _start
(module (func (export "main")))
