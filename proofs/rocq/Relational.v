(* Programs that draw from finite uniform distributions, and rules for showing that two of them give the same
   distribution. clefc finds a derivation and writes it after this file, for the kernel to check. *)
From Coq Require Import ZArith QArith List Permutation Lia Orders Mergesort.
Import ListNotations.
Open Scope Z_scope.

(* ---- What a program means *)

Inductive program :=
| Return (outcome : list Z)
| Sample (bound : Z) (next : Z -> program).

Definition below (n : Z) : list Z := map Z.of_nat (seq 0 (Z.to_nat n)).

Fixpoint sum {A} (f : A -> Q) (items : list A) : Q :=
  match items with [] => 0 | item :: rest => f item + sum f rest end%Q.

Definition weight (happens : bool) : Q := if happens then 1%Q else 0%Q.

Fixpoint chance (p : program) (event : list Z -> bool) : Q :=
  match p with
  | Return outcome => weight (event outcome)
  | Sample n next => sum (fun r => chance (next r) event) (below n) / inject_Z n
  end.

Definition same_distribution (p q : program) : Prop := forall event, chance p event == chance q event.

(* Two runs that differ only in their secrets cannot be told apart. *)
Definition hides (allowed : list Z -> list Z -> bool) (run : list Z -> list Z -> program) : Prop :=
  forall public secret other,
    allowed public secret = true -> allowed public other = true ->
    same_distribution (run public secret) (run public other).

(* ---- The rules *)

Definition permutes (n : Z) (f : Z -> Z) : Prop :=
  forall a b, 0 <= a < n -> 0 <= b < n -> 0 <= f a < n /\ (f a = f b -> a = b).

Inductive draws : list Z -> program -> Prop :=
| draws_nothing outcome : draws [] (Return outcome)
| draws_more n bounds next : (forall r, draws bounds (next r)) -> draws (n :: bounds) (Sample n next).

Fixpoint outcomes (p : program) : list (list Z) :=
  match p with
  | Return outcome => [outcome]
  | Sample n next => flat_map (fun r => outcomes (next r)) (below n)
  end.

Inductive alike : program -> program -> Prop :=
| by_return a b : a = b -> alike (Return a) (Return b)
(* Each side's draw is seen through a permutation, and the two draws are coupled so that what is seen agrees. *)
| by_coupling n f g p q :
    permutes n f -> permutes n g ->
    (forall a b, 0 <= a < n -> 0 <= b < n -> f a = g b -> alike (p a) (q b)) ->
    alike (Sample n p) (Sample n q)
| by_counting bounds p q :
    draws bounds p -> draws bounds q -> Permutation (outcomes p) (outcomes q) -> alike p q.

(* ---- They are sound *)

Lemma in_below n r : In r (below n) <-> 0 <= r < n.
Proof.
  unfold below. rewrite in_map_iff. split.
  - intros (i & <- & inside). apply in_seq in inside. lia.
  - intros inside. exists (Z.to_nat r). rewrite in_seq. lia.
Qed.

Lemma map_keeps_apart {A B} (f : A -> B) items :
  NoDup items -> (forall a b, In a items -> In b items -> f a = f b -> a = b) -> NoDup (map f items).
Proof.
  induction 1 as [|item rest absent _ IH]; intros injective; constructor.
  - intros (twin & equal & inside)%in_map_iff. apply absent.
    rewrite <- (injective twin item); simpl; auto.
  - apply IH. simpl in injective. auto.
Qed.

Lemma permutes_below n f : permutes n f -> Permutation (map f (below n)) (below n).
Proof.
  intros permuting. apply NoDup_Permutation_bis.
  - apply map_keeps_apart.
    + apply map_keeps_apart; [apply seq_NoDup | intros a b _ _; apply Nat2Z.inj].
    + intros a b in_a%in_below in_b%in_below. apply (permuting a b in_a in_b).
  - now rewrite map_length.
  - intros image (a & <- & in_a%in_below)%in_map_iff. apply in_below, (permuting a a in_a in_a).
Qed.

Lemma sum_permuted {A} (f : A -> Q) xs ys : Permutation xs ys -> sum f xs == sum f ys.
Proof.
  induction 1 as [| ? ? ? _ IH | | ? ? ? _ first _ second]; simpl.
  - reflexivity.
  - now rewrite IH.
  - ring.
  - now rewrite first.
Qed.

Lemma sum_paired {A B} (f g : A -> B) (u v : A -> Q) : forall xs ys,
  map f xs = map g ys -> (forall a b, In a xs -> In b ys -> f a = g b -> u a == v b) -> sum u xs == sum v ys.
Proof.
  induction xs as [|x xs IH]; intros [|y ys] equal paired; try discriminate; simpl in *.
  - reflexivity.
  - injection equal as heads tails. rewrite (paired x y), (IH ys); auto. reflexivity.
Qed.

Lemma sum_appended {A} (f : A -> Q) xs ys : sum f (xs ++ ys) == sum f xs + sum f ys.
Proof. induction xs as [|x xs IH]; simpl; [|rewrite IH]; ring. Qed.

Fixpoint share (bounds : list Z) : Q :=
  match bounds with [] => 1 | n :: rest => share rest / inject_Z n end%Q.

Lemma chance_by_counting bounds p event :
  draws bounds p -> chance p event == sum (fun outcome => weight (event outcome)) (outcomes p) * share bounds.
Proof.
  induction 1 as [|n bounds next _ IH]; simpl; [ring|].
  unfold Qdiv. rewrite Qmult_assoc. apply Qmult_comp; [|reflexivity].
  induction (below n) as [|r rest IH_rest]; simpl; [ring|].
  rewrite sum_appended, IH, IH_rest. ring.
Qed.

Theorem sound p q : alike p q -> same_distribution p q.
Proof.
  induction 1 as [a b -> | n f g p q f_permutes g_permutes _ IH | bounds p q p_draws q_draws permuted]; intros event.
  - reflexivity.
  - assert (images : Permutation (map f (below n)) (map g (below n))).
    { rewrite (permutes_below n f), (permutes_below n g); auto. }
    apply Permutation_map_inv in images as (partners & equal & reordered).
    simpl. rewrite (sum_permuted (fun r => chance (q r) event) _ _ reordered).
    apply Qdiv_comp; [|reflexivity]. apply (sum_paired f g _ _ _ _ equal).
    intros a b in_a in_b coupled. apply IH; [now apply in_below | | assumption].
    apply in_below. now rewrite reordered.
  - rewrite (chance_by_counting _ _ _ p_draws), (chance_by_counting _ _ _ q_draws).
    now rewrite (sum_permuted _ _ _ permuted).
Qed.

(* ---- Where the inputs are few, the kernel applies by_counting to all of them by computing *)

Fixpoint within (box : list (Z * Z)) (values : list Z) : bool :=
  match box, values with
  | [], [] => true
  | (low, high) :: ranges, value :: rest => (low <=? value) && (value <=? high) && within ranges rest
  | _, _ => false
  end.

Fixpoint points (box : list (Z * Z)) : list (list Z) :=
  match box with
  | [] => [[]]
  | (low, high) :: ranges => flat_map (fun i => map (cons (low + i)) (points ranges)) (below (high - low + 1))
  end.

Lemma within_points : forall box values, within box values = true -> In values (points box).
Proof.
  induction box as [|[low high] ranges IH]; intros [|value rest] inside; try discriminate; simpl in *; auto.
  apply andb_prop in inside as [[above%Z.leb_le under%Z.leb_le]%andb_prop others].
  apply in_flat_map. exists (value - low). rewrite in_below, Zplus_minus. split; [lia | auto using in_map].
Qed.

Module Outcome <: TotalLeBool.
  Definition t := list Z.
  Fixpoint leb (a b : t) : bool :=
    match a, b with
    | [], _ => true
    | _, [] => false
    | x :: xs, y :: ys => match x ?= y with Lt => true | Eq => leb xs ys | Gt => false end
    end.
  Lemma leb_total : forall a b, leb a b = true \/ leb b a = true.
  Proof.
    induction a as [|x xs IH]; intros [|y ys]; simpl; auto.
    rewrite (Z.compare_antisym x y). destruct (x ?= y); simpl; auto.
  Qed.
End Outcome.
Module Sorted := Sort Outcome.

Definition all_equal (tallies : list (list (list Z))) : bool :=
  let first := hd [] tallies in
  forallb (fun tally => if list_eq_dec (list_eq_dec Z.eq_dec) tally first then true else false) tallies.

Definition counts_agree public_box secret_box (requires : list Z -> list Z -> bool) run : bool :=
  forallb (fun public =>
    all_equal (map (fun secret => Sorted.sort (outcomes (run public secret)))
                   (filter (requires public) (points secret_box))))
    (points public_box).

Definition allowed_in public_box secret_box (requires : list Z -> list Z -> bool) public secret : bool :=
  within public_box public && within secret_box secret && requires public secret.

Theorem hides_by_counting bounds public_box secret_box requires run :
  (forall public secret, draws bounds (run public secret)) ->
  counts_agree public_box secret_box requires run = true ->
  hides (allowed_in public_box secret_box requires) run.
Proof.
  intros drawing agree public secret other.
  intros [[in_public%within_points in_secret%within_points]%andb_prop meets]%andb_prop.
  intros [[_ in_other%within_points]%andb_prop other_meets]%andb_prop.
  apply sound, (by_counting bounds); auto.
  unfold counts_agree in agree. rewrite forallb_forall in agree. specialize (agree public in_public).
  unfold all_equal in agree. rewrite forallb_forall in agree.
  set (tally := fun s => Sorted.sort (outcomes (run public s))) in agree.
  set (first := hd [] _) in agree.
  assert (is_first : forall s, In s (points secret_box) -> requires public s = true -> tally s = first).
  { intros s inside required. destruct (list_eq_dec (list_eq_dec Z.eq_dec) (tally s) first) eqn:test; [assumption|].
    specialize (agree (tally s)). rewrite test in agree. discriminate agree. now apply in_map, filter_In. }
  transitivity (tally secret); [apply Sorted.Permuted_sort|].
  rewrite (is_first secret), <- (is_first other); auto. symmetry. apply Sorted.Permuted_sort.
Qed.

(* ---- For writing claims. Implicit arguments under many `let`s take Rocq a very long time to fill in. *)

Definition input (inputs : list Z) (index : nat) : Z := nth index inputs 0.
Definition no_more : list Z := [].
Infix ":::" := (@cons Z) (at level 60, right associativity).

Set Default Timeout 100.
