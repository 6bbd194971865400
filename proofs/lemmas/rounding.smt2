; The operations that IEEE 754 defines: each has an ideal value e, and gives the nearest float r.
; Where an operand is infinite, or r is NaN, e is r.

(define-fun rounding64.error ((e Real) (r Real)) Bool
  (=> (<= (size e) largest64) (<= (size (- r e)) (+ (* unit64 (size e)) tiny64))))
(define-fun rounding32.error ((e Real) (r Real)) Bool
  (=> (<= (size e) largest32) (<= (size (- r e)) (+ (* unit32 (size e)) tiny32))))

(define-fun rounding64.landmark ((e Real) (r Real) (c Real)) Bool
  (=> (and (< r NaN) (is_finite c))
      (and (stays_beside e r c) (=> (<= (size (* 2.0 c)) largest64) (stays_beside e r (* 2.0 c))))))
(define-fun rounding32.landmark ((e Real) (r Real) (c Real)) Bool
  (=> (and (< r NaN) (is_finite c))
      (and (stays_beside e r c) (=> (<= (size (* 2.0 c)) largest32) (stays_beside e r (* 2.0 c))))))

(define-fun rounding64.order ((e Real) (r Real) (f Real) (s Real)) Bool
  (=> (and (< r NaN) (< s NaN)) (and (=> (<= e f) (<= r s)) (=> (= e (- f)) (= r (- s))))))
(define-fun rounding32.order ((e Real) (r Real) (f Real) (s Real)) Bool
  (=> (and (< r NaN) (< s NaN)) (and (=> (<= e f) (<= r s)) (=> (= e (- f)) (= r (- s))))))

; A sum never underflows to 0.
(define-fun add.value ((a Real) (b Real) (e Real) (r Real)) Bool
  (ite (and (is_finite a) (is_finite b))
       (and (= e (+ a b)) (< r NaN) (= (= e 0.0) (= r 0.0)))
       (= e r (ite (or (= a NaN) (= b NaN) (= a (- b))) NaN (ite (is_finite a) b a)))))
(define-fun sub.value ((a Real) (b Real) (e Real) (r Real)) Bool
  (ite (and (is_finite a) (is_finite b))
       (and (= e (- a b)) (< r NaN) (= (= e 0.0) (= r 0.0)))
       (= e r (ite (or (= a NaN) (= b NaN) (= a b)) NaN (ite (is_finite a) (- b) a)))))

(define-fun mul.cases ((a Real) (b Real) (e Real) (r Real)) Bool
  (ite (and (is_finite a) (is_finite b))
       (and (< r NaN) (follows_signs a b e))
       (and (= e r)
            (ite (or (= a NaN) (= b NaN) (= a 0.0) (= b 0.0)) (= r NaN) (and (is_infinite r) (follows_signs a b r))))))
(define-fun mul.size ((a Real) (b Real) (e Real) (r Real)) Bool
  (=> (and (is_finite a) (is_finite b))
      (and (=> (<= (size b) 1.0) (<= (size e) (size a))) (=> (>= (size b) 1.0) (>= (size e) (size a)))
           (=> (<= (size a) 1.0) (<= (size e) (size b))) (=> (>= (size a) 1.0) (>= (size e) (size b))))))
(define-fun mul.order ((a Real) (b Real) (e Real) (r Real) (c Real) (d Real) (f Real) (s Real)) Bool
  (=> (and (is_finite a) (is_finite b) (is_finite c) (is_finite d) (<= (size a) (size c)) (<= (size b) (size d)))
      (<= (size e) (size f))))
(define-fun mul.exact ((a Real) (b Real) (e Real) (r Real)) Bool
  (=> (and (is_finite a) (is_finite b)) (= e (* a b))))

; The sign of a zero is not known, and so neither is that of a quotient by it.
(define-fun div.cases ((a Real) (b Real) (e Real) (r Real)) Bool
  (ite (or (= a NaN) (= b NaN) (= a b 0.0) (and (is_infinite a) (is_infinite b))) (= e r NaN)
  (ite (= b 0.0) (and (= e r) (is_infinite r))
  (ite (is_infinite b) (= e r 0.0)
       (and (< r NaN) (follows_signs a b e) (=> (is_infinite a) (and (= e r) (is_infinite r))))))))
(define-fun div.size ((a Real) (b Real) (e Real) (r Real)) Bool
  (=> (and (is_finite a) (is_finite b) (distinct b 0.0))
      (and (=> (<= (size a) (size b)) (<= (size e) 1.0)) (=> (>= (size a) (size b)) (>= (size e) 1.0))
           (=> (>= (size b) 1.0) (<= (size e) (size a))) (=> (<= (size b) 1.0) (>= (size e) (size a))))))
(define-fun div.exact ((a Real) (b Real) (e Real) (r Real)) Bool
  (=> (and (is_finite a) (is_finite b) (distinct b 0.0)) (= (* e b) a)))

(define-fun sqrt.bounds ((x Real) (e Real) (r Real)) Bool
  (ite (or (< x 0.0) (>= x infinity)) (= e r (ite (= x infinity) infinity NaN))
       (and (is_finite r) (= (= x 0.0) (= e 0.0)) (ite (<= x 1.0) (<= x e 1.0) (<= 1.0 e x)))))
(define-fun sqrt.order ((x Real) (e Real) (r Real) (y Real) (f Real) (s Real)) Bool
  (=> (<= 0.0 x y infinity) (<= e f)))
(define-fun sqrt.exact ((x Real) (e Real) (r Real)) Bool
  (=> (and (<= 0.0 x) (< x infinity)) (= (* e e) x)))

(define-fun convert.value ((x Real) (e Real) (r Real)) Bool
  (and (= e x) (ite (is_finite x) (< r NaN) (= r x))))
(define-fun integer64.value ((n Int) (e Real) (r Real)) Bool
  (and (= e (to_real n)) (< r NaN) (=> (<= (abs n) 9007199254740992) (= r e))))
(define-fun integer32.value ((n Int) (e Real) (r Real)) Bool
  (and (= e (to_real n)) (< r NaN) (=> (<= (abs n) 16777216) (= r e))))

; These are exact.
(define-fun truncation.value ((x Real) (n Int)) Bool
  (=> (is_finite x) (= n (ite (>= x 0.0) (to_int x) (- (to_int (- x)))))))
(define-fun floor.value ((x Real) (r Real)) Bool (= r (ite (is_finite x) (to_real (to_int x)) x)))
(define-fun ceil.value ((x Real) (r Real)) Bool (= r (ite (is_finite x) (- (to_real (to_int (- x)))) x)))
(define-fun trunc.value ((x Real) (r Real)) Bool
  (= r (ite (is_finite x) (to_real (ite (>= x 0.0) (to_int x) (- (to_int (- x))))) x)))
(define-fun rint.value ((x Real) (r Real)) Bool
  (ite (is_finite x) (and (is_int r) (<= (size (- r x)) 0.5)) (= r x)))
(define-fun rem.bounds ((a Real) (b Real) (r Real)) Bool
  (ite (or (not (is_finite a)) (= b NaN) (= b 0.0)) (= r NaN)
       (and (< (size r) (size b)) (ite (>= a 0.0) (<= 0.0 r a) (<= a r 0.0)) (=> (< (size a) (size b)) (= r a)))))
