/-- `∀ i < n, test i`, in the form that the kernel computes fastest. -/
def below (n : Nat) (test : Nat → Bool) : Bool :=
  Nat.rec true (fun i rest => Bool.rec false rest (test i)) n

theorem of_below {n : Nat} {test : Nat → Bool} (h : below n test) : ∀ i, i < n → test i := by
  induction n with
  | zero => simp
  | succ n ih =>
    change Bool.rec false (below n test) (test n) = true at h
    cases last : test n <;> rw [last] at h
    · cases h
    · exact one_more (P := fun i => test i) last (ih h)

/-- The guesses that a plan makes, counted only for the hidden numbers from `a + 1` to `b`. -/
def within (a b : Nat) (tree : Tree) (x : Nat) : Nat :=
  if a < x ∧ x ≤ b then tree.guesses x else 0

def upTo (a x : Nat) : Nat := if x ≤ a then 1 else 0

macro "by_ranges" : tactic => `(tactic|
  (simp only [within, upTo, Tree.guesses]; (repeat' split) <;> omega))

theorem not_negative {zero x : Rat} (_ : zero = zero + zero) (_ : zero ≤ x) : 0 ≤ x := by grind

theorem combine {c w a b l r l' r' : Rat} (_ : c + a ≤ b + l + r) (_ : b + l' + r' ≤ w + a)
    (_ : l ≤ l') (_ : r ≤ r') : c ≤ w := by grind

/-- A table that obeys the interval recurrence as an inequality bounds every plan from below. -/
theorem bound_le {n : Nat} (weigh : (Nat → Nat) → Rat) (bound : Nat → Nat → Rat)
    (add : ∀ f g, weigh (fun x => f x + g x) = weigh f + weigh g)
    (mono : ∀ f g, (∀ x, f x ≤ g x) → weigh f ≤ weigh g)
    (empty : ∀ a, a ≤ n → bound a a = 0)
    (recurrence : ∀ a k b, a ≤ k → k < b → b ≤ n →
      bound a b + weigh (upTo a) ≤ weigh (upTo b) + bound a k + bound (k + 1) b)
    (tree : Tree) : ∀ a b, a ≤ b → b ≤ n → (∀ x, a < x → x ≤ b → tree.finds x) →
      bound a b ≤ weigh (within a b tree) := by
  induction tree with
  | stop =>
    intro a b _ _ finds
    obtain rfl : a = b := by have := finds b; simp [Tree.finds] at this; omega
    have zero : weigh (fun _ => 0) = _ := add (fun _ => 0) (fun _ => 0)
    have least := mono (fun _ => 0) (within a a .stop) fun _ => Nat.zero_le _
    rw [empty a (by omega)]
    exact not_negative zero least
  | guess g lower higher left right =>
    intro a b ab bn finds
    have below_g (x : Nat) (h : x < g) (ax : a < x) (xb : x ≤ b) : lower.finds x := by
      simpa only [Tree.finds, if_pos h] using finds x ax xb
    have above_g (x : Nat) (h : g < x) (ax : a < x) (xb : x ≤ b) : higher.finds x := by
      simpa only [Tree.finds, if_neg (Nat.lt_asymm h), if_pos h] using finds x ax xb
    by_cases high : b < g
    · exact Rat.le_trans (left a b ab bn fun x ax xb => below_g x (by omega) ax xb)
        (mono _ _ fun x => by by_ranges)
    by_cases low : g ≤ a
    · exact Rat.le_trans (right a b ab bn fun x ax xb => above_g x (by omega) ax xb)
        (mono _ _ fun x => by by_ranges)
    obtain ⟨k, rfl⟩ : ∃ k, g = k + 1 := ⟨g - 1, by omega⟩
    have parts := mono (fun x => upTo b x + within a k lower x + within (k + 1) b higher x)
      (fun x => within a b (.guess (k + 1) lower higher) x + upTo a x) (fun x => by by_ranges)
    rw [add, add, add] at parts
    exact combine (recurrence a k b (by omega) (by omega) bn) parts
      (left a k (by omega) (by omega) fun x ax _ => below_g x (by omega) ax (by omega))
      (right (k + 1) b (by omega) bn fun x gx xb => above_g x gx (by omega) xb)

/-! Hints, scaled to integers. Wrong ones could only make the proof fail. -/

def scale : Nat := $scale

/-- For each `a`, the hider's weight on the numbers up to `a`. -/
def masses : List Nat :=
$masses

/-- For each `a`, the least costs of the ranges from `a + 1` to each `b`, in $bits bits apiece. -/
def costs : List Nat :=
$costs

def mass (a : Nat) : Nat := masses.getD a 0
def costsFrom (a : Nat) : Nat := costs.getD a 0
def cost (a b : Nat) : Nat := Nat.mod (Nat.shiftRight (costsFrom a) (Nat.mul $bits b)) $modulus
def weigh (f : Nat → Nat) : Rat := scale * average row fun x => f x

/-- The recurrence, for every range that the guess `k + 1` splits. -/
def splits (k : Nat) : Bool :=
  below (Nat.sub $n k) fun d => below (Nat.succ k) fun a =>
    Nat.ble (Nat.add (cost a (Nat.add (Nat.succ k) d)) (mass a))
      (Nat.add (Nat.add (mass (Nat.add (Nat.succ k) d)) (cost (Nat.succ k) (Nat.add (Nat.succ k) d)))
        (cost a k))

theorem all_splits : ∀ k, k < $n → splits k := by each_of $n

theorem all_masses : ∀ a, a < $n + 1 → weigh (upTo a) = mass a ∧ cost a a = 0 := by
  each_of $positions

theorem row_mixed : Mixed Hidden row := by unfold Mixed; decide +kernel

theorem hider_wins (tree : Tree) (finds : FindsAll tree) :
    $value ≤ average row fun x => tree.guesses x := by
  have signs := fun pair h => (row_mixed.1 pair h).1
  have positive : (0 : Rat) < scale := by decide +kernel
  have total : scale * ($value : Rat) ≤ cost 0 $n := by decide +kernel
  have least := bound_le (n := $n) weigh (fun a b => cost a b)
    (fun f g => by simp only [weigh, Rat.natCast_add, average_add, Rat.mul_add])
    (fun f g h => Rat.mul_le_mul_of_nonneg_left
      (average_le signs fun pair _ => Rat.natCast_le_natCast.2 (h _)) (Rat.le_of_lt positive))
    (fun a h => by simp only [(all_masses a (by omega)).2]; rfl)
    (fun a k b ak kb bn => by
      obtain ⟨d, rfl⟩ : ∃ d, b = k + 1 + d := ⟨b - (k + 1), by omega⟩
      have step := of_below (all_splits k (by omega)) d (show d < $n - k by omega)
      have step := Nat.le_of_ble_eq_true (of_below step a (by omega))
      simp only [Nat.add_eq, Nat.succ_eq_add_one] at step
      rw [(all_masses a (by omega)).1, (all_masses (k + 1 + d) (by omega)).1]
      simp only [← Rat.natCast_add, Rat.natCast_le_natCast]
      omega)
    tree 0 $n (by omega) (by omega) (fun x low high => finds x ⟨low, high⟩)
  refine Rat.le_trans (Rat.le_of_mul_le_mul_left (Rat.le_trans total least) positive) ?_
  exact average_le signs fun pair _ => Rat.natCast_le_natCast.2 (by unfold within; split <;> omega)

theorem guesser_holds : ∀ x, x < $n → (∀ pair ∈ column, pair.2.finds (x + 1)) ∧
    (average column fun tree => tree.guesses (x + 1)) ≤ $value := by each_of $n

theorem solved : Solution row column := by
  have chances : (∀ pair ∈ column, 0 ≤ pair.1) ∧ (column.map Prod.fst).sum = 1 := by
    decide +kernel
  have holds (x : Nat) (hidden : Hidden x) := Nat.sub_add_cancel hidden.1 ▸
    guesser_holds (x - 1) (by omega)
  exact optimal_of_pure row_mixed
    ⟨fun pair h => ⟨chances.1 pair h, fun x hidden => (holds x hidden).1 pair h⟩, chances.2⟩
    hider_wins (fun x hidden => (holds x hidden).2)
