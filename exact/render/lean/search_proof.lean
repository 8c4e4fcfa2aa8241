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

/-- A table that obeys the interval recurrence as an inequality bounds every plan from below. -/
theorem bound_le {n : Nat} (weigh : (Nat → Nat) → Int) (bound : Nat → Nat → Int)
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
    omega
  | guess g lower higher left right =>
    intro a b ab bn finds
    have below_g (x : Nat) (h : x < g) (ax : a < x) (xb : x ≤ b) : lower.finds x := by
      simpa only [Tree.finds, if_pos h] using finds x ax xb
    have above_g (x : Nat) (h : g < x) (ax : a < x) (xb : x ≤ b) : higher.finds x := by
      simpa only [Tree.finds, if_neg (Nat.lt_asymm h), if_pos h] using finds x ax xb
    by_cases high : b < g
    · exact Int.le_trans (left a b ab bn fun x ax xb => below_g x (by omega) ax xb)
        (mono _ _ fun x => by by_ranges)
    by_cases low : g ≤ a
    · exact Int.le_trans (right a b ab bn fun x ax xb => above_g x (by omega) ax xb)
        (mono _ _ fun x => by by_ranges)
    obtain ⟨k, rfl⟩ : ∃ k, g = k + 1 := ⟨g - 1, by omega⟩
    have parts := mono (fun x => upTo b x + within a k lower x + within (k + 1) b higher x)
      (fun x => within a b (.guess (k + 1) lower higher) x + upTo a x) (fun x => by by_ranges)
    rw [add, add, add] at parts
    have := recurrence a k b (by omega) (by omega) bn
    have := left a k (by omega) (by omega) fun x ax _ => below_g x (by omega) ax (by omega)
    have := right (k + 1) b (by omega) bn fun x gx xb => above_g x gx (by omega) xb
    omega

def weigh (weights : List (Nat × Nat)) (f : Nat → Nat) : Int := dot weights fun x => f x

theorem weigh_add (weights : List (Nat × Nat)) (f g : Nat → Nat) :
    weigh weights (fun x => f x + g x) = weigh weights f + weigh weights g := by
  induction weights with
  | nil => rfl
  | cons pair rest ih => simp only [weigh, dot_cons, Int.natCast_add, Int.mul_add] at *; omega

theorem weigh_le (weights : List (Nat × Nat)) (f g : Nat → Nat) (h : ∀ x, f x ≤ g x) :
    weigh weights f ≤ weigh weights g := by
  induction weights with
  | nil => exact Int.le_refl _
  | cons pair rest ih =>
    exact Int.add_le_add (Int.ofNat_le.2 (Nat.mul_le_mul_left pair.1 (h pair.2))) ih

/-- `Tree.guesses`, in the form that the kernel computes fastest. -/
def depth (x : Nat) (tree : Tree) : Nat :=
  tree.rec 0 fun g _ _ lower higher =>
    Nat.succ (Bool.rec lower (Bool.rec higher 0 (Nat.ble x g)) (Nat.ble g x))

theorem depth_eq (x : Nat) (tree : Tree) : depth x tree = tree.guesses x := by
  induction tree with
  | stop => rfl
  | guess g lower higher left right =>
    rw [Tree.guesses, ← left, ← right, Nat.add_comm]
    simp only [← Nat.not_le, ← Nat.ble_eq, depth]
    cases Nat.ble g x <;> cases Nat.ble x g <;> rfl

/-- One pass which shows that a plan finds all the numbers from `a + 1` to `b`. -/
def spans (tree : Tree) : Nat → Nat → Bool :=
  tree.rec (fun a b => Nat.ble b a) fun g _ _ lower higher a b =>
    lower a (Nat.sub g 1) && higher g b

theorem finds_of_spans (x : Nat) (tree : Tree) :
    ∀ a b, spans tree a b → a < x → x ≤ b → tree.finds x := by
  induction tree with
  | stop => intro a b h _ _; have := Nat.le_of_ble_eq_true h; omega
  | guess g lower higher left right =>
    intro a b h ax xb
    have both := Bool.and_eq_true_iff.1 h
    rw [Tree.finds]
    split
    · exact left a (g - 1) both.1 ax (by omega)
    split
    · exact right g b both.2 (by omega) xb
    · rfl

/-- For each `a`, the hider's weight on the numbers up to `a`. -/
def masses : Nat := $masses

/-- For each `a`, the least costs of the ranges from `a + 1` to each `b`. These are hints: wrong
ones could only make the proof fail. -/
def costs : List Nat :=
$costs

def mass (a : Nat) : Nat := unpack masses $bits a
def cost (a b : Nat) : Nat := unpack (costs.getD a 0) $bits b

/-- The recurrence, for every range that the guess `k + 1` splits. -/
def splits (n : Nat) (mass : Nat → Nat) (cost : Nat → Nat → Nat) (k : Nat) : Bool :=
  below (Nat.sub n k) fun d => below (Nat.succ k) fun a =>
    let b := Nat.add (Nat.succ k) d
    Nat.ble (Nat.add (cost a b) (mass a))
      (Nat.add (Nat.add (mass b) (cost (Nat.succ k) b)) (cost a k))

theorem cost_le {n : Nat} {weights : List (Nat × Nat)} {mass : Nat → Nat} {cost : Nat → Nat → Nat}
    (base : ∀ a, a < n + 1 → weigh weights (upTo a) = mass a ∧ cost a a = 0)
    (steps : ∀ k, k < n → splits n mass cost k) (tree : Tree)
    (finds : ∀ x, 1 ≤ x ∧ x ≤ n → tree.finds x) : cost 0 n ≤ dot weights fun x => depth x tree := by
  refine Int.le_trans (bound_le (n := n) (weigh weights) (fun a b => cost a b) (weigh_add _)
    (weigh_le _) (fun a _ => ?_) (fun a k b _ _ _ => ?_) tree 0 n (by omega) (by omega)
    fun x low high => finds x ⟨low, high⟩) (weigh_le _ _ (depth · tree) fun x => ?_)
  · exact congrArg Nat.cast (base a (by omega)).2
  · obtain ⟨d, rfl⟩ : ∃ d, b = k + 1 + d := ⟨b - (k + 1), by omega⟩
    have step := of_below (steps k (by omega)) d (show d < n - k by omega)
    have step := Nat.le_of_ble_eq_true (of_below step a (by omega))
    simp only [Nat.add_eq, Nat.succ_eq_add_one] at step
    rw [(base a (by omega)).1, (base (k + 1 + d) (by omega)).1]
    omega
  · simp only [depth_eq, within]; split <;> omega

theorem le_share {value t : Rat} {low high : Int} (h : 0 < t ∧ value ≤ low / t) (le : low ≤ high) :
    value ≤ high / t / 1 := by
  rw [div_one]
  exact Rat.le_trans h.2 (Rat.mul_le_mul_of_nonneg_right (Rat.intCast_le_intCast.2 le)
    (Rat.le_of_lt (Rat.inv_pos.2 h.1)))

theorem all_masses : ∀ a, a < $n + 1 → weigh rowWeights (upTo a) = mass a ∧ cost a a = 0 := by
  each_of $positions

theorem all_splits : ∀ k, k < $n → splits $n mass cost k := by each_of $n

theorem all_span : ∀ pair ∈ columnWeights, spans pair.2 0 $n := by decide +kernel

theorem guesser_holds : ∀ x, x < $n + 1 → x = 0 ∨
    (dot columnWeights fun tree => depth x tree : Int) / total columnWeights / 1 ≤ ($value : Rat) := by
  each_of $positions

theorem solved : Solution row column :=
  optimal_of_pure (fun x tree => depth x tree) 1
    (fun x tree _ _ => by rw [div_one, depth_eq]; rfl) (by decide +kernel)
    ⟨by decide +kernel, fun pair h x hidden =>
      finds_of_spans x _ 0 $n (all_span pair h) hidden.1 hidden.2⟩
    (fun tree finds => le_share (by decide +kernel) (cost_le all_masses all_splits tree finds))
    (fun x hidden => (guesser_holds x (Nat.lt_succ_of_le hidden.2)).resolve_left
      (Nat.ne_of_gt hidden.1))
