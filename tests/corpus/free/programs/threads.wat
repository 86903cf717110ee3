;; expect: CE
;; shows: threads
(module (memory 1 1 shared) (func (export "_start")))
