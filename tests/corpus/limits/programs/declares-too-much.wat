;; expect: MLE
(module (memory 65536) (func (export "_start")))
