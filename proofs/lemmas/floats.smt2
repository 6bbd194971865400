; How floats are written for the solver. A finite float is the real number that it stands for, and both zeroes are 0.
; The infinities are two numbers beyond those, and NaN is a greater one still.

(define-fun two64 () Real 18446744073709551616.0)
(define-fun two256 () Real (* two64 two64 two64 two64))
(define-fun infinity () Real (* two256 two256 two256 two256))
(define-fun NaN () Real (* 2.0 infinity))

; Of each format: half the gap above 1, half the least positive value, and the greatest finite value.
(define-fun unit64 () Real (/ 1.0 9007199254740992.0))
(define-fun unit32 () Real (/ 1.0 16777216.0))
(define-fun tiny64 () Real (/ 1.0 (* infinity 2251799813685248.0)))
(define-fun tiny32 () Real (/ 1.0 (* two64 two64 4194304.0)))
(define-fun largest64 () Real (* infinity (- 1.0 unit64)))
(define-fun largest32 () Real (* two64 two64 (- 1.0 unit32)))

(define-fun size ((x Real)) Real (ite (< x 0.0) (- x) x))
(define-fun is_finite ((x Real)) Bool (< (- infinity) x infinity))
(define-fun is_infinite ((x Real)) Bool (or (= x infinity) (= x (- infinity))))
(define-fun is_float64 ((x Real)) Bool (or (<= (- largest64) x largest64) (is_infinite x) (= x NaN)))
(define-fun is_float32 ((x Real)) Bool (or (<= (- largest32) x largest32) (is_infinite x) (= x NaN)))

(define-fun at_most ((a Real) (b Real)) Bool (and (<= a b) (< b NaN)))
(define-fun below ((a Real) (b Real)) Bool (and (< a b) (< b NaN)))
(define-fun negated ((a Real)) Real (ite (= a NaN) NaN (- a)))

; Rounding an ideal value e to r does not carry it past a float c, or past -c.
(define-fun stays_beside ((e Real) (r Real) (c Real)) Bool
  (and (=> (<= e c) (<= r c)) (=> (>= e c) (>= r c)) (=> (<= e (- c)) (<= r (- c))) (=> (>= e (- c)) (>= r (- c)))))

; What the signs of two operands say of their product or quotient.
(define-fun follows_signs ((a Real) (b Real) (e Real)) Bool
  (and (=> (or (and (>= a 0.0) (>= b 0.0)) (and (<= a 0.0) (<= b 0.0))) (>= e 0.0))
       (=> (or (and (>= a 0.0) (<= b 0.0)) (and (<= a 0.0) (>= b 0.0))) (<= e 0.0))))
