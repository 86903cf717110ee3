;; expect: CE
;; shows: relaxed SIMD
(module (func (export "_start") (drop (f32x4.relaxed_min (v128.const i64x2 0 0) (v128.const i64x2 0 0)))))
