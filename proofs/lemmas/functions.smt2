; What is assumed of the C library's functions. IEEE 754 does not fix their results, so each bound is one that
; holds of the true function and is a float, which a result within one place of the truth cannot pass.

(define-fun sin.bounds ((x Real) (r Real)) Bool
  (ite (is_finite x) (and (<= (- 1.0) r 1.0) (<= (size r) (size x))) (= r NaN)))
(define-fun sin.sign ((x Real) (r Real)) Bool
  (and (=> (<= 0.0 x 3.141592653589793116) (>= r 0.0)) (=> (<= (- 3.141592653589793116) x 0.0) (<= r 0.0))))

(define-fun cos.bounds ((x Real) (r Real)) Bool
  (ite (is_finite x) (and (<= (- 1.0) r 1.0) (=> (= x 0.0) (= r 1.0))) (= r NaN)))
(define-fun cos.sign ((x Real) (r Real)) Bool
  (and (=> (<= (size x) 1.570796326794896558) (> r 0.0)) (=> (<= 1.5708 (size x) 4.7123) (< r 0.0))))

; Far enough below 0, the result underflows to 0.
(define-fun exp.bounds ((x Real) (r Real)) Bool
  (ite (= x NaN) (= r NaN)
       (and (<= 0.0 r infinity) (=> (<= x 0.0) (<= r 1.0)) (=> (>= x 0.0) (>= r 1.0))
            (>= r x) (=> (>= x (- 80.0)) (> r 0.0)))))
; The tangents at 0 and 1, with room for the error of a 32-bit result.
(define-fun exp.tangent ((x Real) (r Real)) Bool (=> (and (is_finite x) (>= x (- 1.0))) (>= r (* 0.999999 (+ 1.0 x)))))
(define-fun log.tangent ((x Real) (r Real)) Bool
  (=> (and (is_finite x) (> x 0.0)) (<= r (+ (- x 1.0) (* 0.000001 (size (- x 1.0)))))))

(define-fun log.bounds ((x Real) (r Real)) Bool
  (ite (or (< x 0.0) (= x NaN)) (= r NaN)
       (and (<= r x) (= (= x 0.0) (= r (- infinity))) (= (= x infinity) (= r infinity))
            (= (< x 1.0) (< r 0.0)) (= (= x 1.0) (= r 0.0)))))
(define-fun log10.bounds ((x Real) (r Real)) Bool
  (ite (or (< x 0.0) (= x NaN)) (= r NaN)
       (and (<= r x) (= (= x 0.0) (= r (- infinity))) (= (= x infinity) (= r infinity))
            (= (< x 1.0) (< r 0.0)) (= (= x 1.0) (= r 0.0)))))

(define-fun tanh.bounds ((x Real) (r Real)) Bool
  (ite (= x NaN) (= r NaN) (and (=> (>= x 0.0) (<= 0.0 r 1.0)) (=> (<= x 0.0) (<= (- 1.0) r 0.0)))))
(define-fun sinh.bounds ((x Real) (r Real)) Bool
  (ite (= x NaN) (= r NaN) (and (< r NaN) (=> (>= x 0.0) (>= r 0.0)) (=> (<= x 0.0) (<= r 0.0)))))
(define-fun cosh.bounds ((x Real) (r Real)) Bool (ite (= x NaN) (= r NaN) (<= 1.0 r infinity)))

(define-fun atan.bounds ((x Real) (r Real)) Bool
  (ite (= x NaN) (= r NaN) (and (=> (>= x 0.0) (<= 0.0 r 1.5707965)) (=> (<= x 0.0) (<= (- 1.5707965) r 0.0)))))
(define-fun asin.bounds ((x Real) (r Real)) Bool (ite (<= (size x) 1.0) (<= (size r) 1.5707965) (= r NaN)))
(define-fun acos.bounds ((x Real) (r Real)) Bool (ite (<= (size x) 1.0) (<= 0.0 r 3.141593) (= r NaN)))
(define-fun atan2.bounds ((y Real) (x Real) (r Real)) Bool
  (ite (or (= x NaN) (= y NaN)) (= r NaN) (<= (size r) 3.141593)))

(define-fun pow.sign ((x Real) (y Real) (r Real)) Bool
  (=> (and (< x NaN) (< y NaN) (or (> x 0.0) (= y 2.0) (and (= x 0.0) (>= y 0.0)))) (<= 0.0 r infinity)))
