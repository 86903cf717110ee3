;; expect: RE
;; shows: Uncaught exception
(module (tag $error) (func (export "_start") (throw $error)))
