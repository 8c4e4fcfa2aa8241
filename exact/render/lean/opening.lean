/-
Written by `exact export`. Check it with `lean FILE`; it imports nothing.

Part 1 is the statement, and the only part to read. Part 2 lists the two strategies, `row` and
`column`. Part 3 ends by proving

    theorem solved : Solution row column

The file's last two lines check that `solved` is that theorem, and list the axioms it rests on.
-/
set_option autoImplicit false
set_option maxHeartbeats 0
set_option maxRecDepth 100000
noncomputable section

/-! ## 1. The statement -/

/-- The average of `f` under a list of (probability, move) pairs. -/
def average {Move : Type} (mix : List (Rat × Move)) (f : Move → Rat) : Rat :=
  (mix.map fun (probability, move) => probability * f move).sum

/-- A mixed strategy: legal moves, with probabilities that are not negative and add up to 1. -/
def Mixed {Move : Type} (Legal : Move → Prop) (mix : List (Rat × Move)) : Prop :=
  (∀ pair ∈ mix, 0 ≤ pair.1 ∧ Legal pair.2) ∧ (mix.map Prod.fst).sum = 1

/-- The maximiser's `p` wins at least `value`, and the minimiser's `q` loses at most `value`,
against every mixed strategy. `payoff a b` is what the maximiser's `a` wins against `b`. -/
def Optimal {A B : Type} (MaxMove : A → Prop) (MinMove : B → Prop) (payoff : A → B → Rat)
    (value : Rat) (p : List (Rat × A)) (q : List (Rat × B)) : Prop :=
  Mixed MaxMove p ∧ Mixed MinMove q ∧
  (∀ q', Mixed MinMove q' → value ≤ average q' fun b => average p fun a => payoff a b) ∧
  (∀ p', Mixed MaxMove p' → (average p' fun a => average q fun b => payoff a b) ≤ value)
