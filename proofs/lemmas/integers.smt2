; Facts about integers that linear arithmetic lacks. Each `exact` one is a definition, and implies the others of its
; operation.

(define-fun product.sign ((a Int) (b Int) (r Int)) Bool
  (and (= (= r 0) (or (= a 0) (= b 0)))
       (=> (and (> a 0) (> b 0)) (>= r (- (+ a b) 1))) (=> (and (< a 0) (< b 0)) (>= r (- (- a) b 1)))
       (=> (and (> a 0) (< b 0)) (<= r (+ (- b a) 1)))
       (=> (= a 1) (= r b)) (=> (= a (- 1)) (= r (- b)))))
(define-fun product.bounds ((a Int) (b Int) (r Int) (c Int)) Bool
  (and (=> (or (and (<= a c) (>= b 0)) (and (>= a c) (<= b 0))) (<= r (* c b)))
       (=> (or (and (>= a c) (>= b 0)) (and (<= a c) (<= b 0))) (>= r (* c b)))))
(define-fun product.order ((a Int) (b Int) (r Int) (c Int) (d Int) (s Int)) Bool
  (and (=> (and (= b d) (= a c)) (= r s))
       (=> (and (= b d) (= (+ a 1) c)) (= (+ r b) s))
       (=> (and (= b d) (< a c) (>= b 0)) (<= (+ r b) s))
       (=> (and (<= 0 a c) (<= 0 b d)) (<= r s))))
(define-fun product.exact ((a Int) (b Int) (r Int)) Bool (= r (* a b)))

; The quotient q truncates, and the remainder r has the sign of a.
(define-fun division.remainder ((a Int) (b Int) (q Int) (r Int)) Bool
  (ite (= b 0) (and (= q 0) (= r a)) (and (< (abs r) (abs b)) (ite (>= a 0) (<= 0 r a) (<= a r 0)))))
(define-fun division.quotient ((a Int) (b Int) (q Int) (r Int)) Bool
  (=> (distinct b 0)
      (and (ite (= (>= a 0) (> b 0)) (>= q 0) (<= q 0)) (<= (+ (abs q) (abs r)) (abs a))
           (= (= q 0) (< (abs a) (abs b))) (=> (= q 0) (= r a))
           (=> (and (< 0 b) (<= b a) (< a (* 2 b))) (and (= q 1) (= r (- a b))))
           (=> (>= (abs b) 2) (<= (* 2 (abs q)) (abs a))))))
(define-fun division.same ((a Int) (b Int) (q Int) (r Int) (c Int) (d Int) (p Int) (s Int)) Bool
  (=> (and (= a c) (= b d)) (and (= q p) (= r s))))
(define-fun division.exact ((a Int) (b Int) (q Int) (r Int)) Bool (= a (+ (* b q) r)))

(define-fun and.bounds ((a Int) (b Int) (r Int)) Bool
  (and (=> (>= a 0) (<= 0 r a)) (=> (>= b 0) (<= 0 r b))
       (=> (and (< a 0) (< b 0)) (and (<= r a) (<= r b))) (=> (= a b) (= r a))))
(define-fun or.bounds ((a Int) (b Int) (r Int)) Bool
  (ite (and (>= a 0) (>= b 0)) (and (>= r a) (>= r b) (<= r (+ a b))) (< r 0)))
(define-fun xor.bounds ((a Int) (b Int) (r Int)) Bool
  (and (= (= r 0) (= a b)) (= (>= r 0) (= (>= a 0) (>= b 0))) (=> (and (>= a 0) (>= b 0)) (<= r (+ a b)))))
