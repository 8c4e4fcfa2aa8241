/-! ## 3. The proof -/

section
variable {A B : Type} {mix : List (Rat × A)} {weights : List (Nat × A)}

theorem average_le {f g : A → Rat} (h : ∀ pair ∈ mix, 0 ≤ pair.1 ∧ f pair.2 ≤ g pair.2) :
    average mix f ≤ average mix g := by
  induction mix with
  | nil => simp [average]
  | cons pair rest ih =>
    have head := Rat.mul_le_mul_of_nonneg_left (h pair (by simp)).2 (h pair (by simp)).1
    have tail := ih fun p hp => h p (by simp [hp])
    simp only [average, List.map_cons, List.sum_cons] at *
    clear h ih
    grind

theorem average_const (c : Rat) : average mix (fun _ => c) = (mix.map Prod.fst).sum * c := by
  induction mix <;> simp_all [average, Rat.add_mul]

theorem dot_cons (pair : Nat × A) (f : A → Int) :
    dot (pair :: weights) f = pair.1 * f pair.2 + dot weights f := rfl

theorem average_scaled {f : A → Rat} (g : A → Int) (t d : Rat)
    (same : ∀ pair ∈ weights, f pair.2 = g pair.2 / d) :
    average (weights.map fun pair => (pair.1 / t, pair.2)) f = dot weights g / t / d := by
  induction weights with
  | nil => simp [average, dot, Rat.div_def]
  | cons pair rest ih =>
    have tail := ih fun p hp => same p (by simp [hp])
    simp only [average, List.map_cons, List.sum_cons] at tail ⊢
    rw [tail, same pair (by simp), dot_cons]
    simp only [Rat.intCast_add, Rat.intCast_mul, Rat.intCast_natCast, Rat.div_def, Rat.add_mul]
    rw [Rat.mul_assoc _ t⁻¹, ← Rat.mul_assoc t⁻¹, Rat.mul_comm t⁻¹]
    simp only [Rat.mul_assoc]

theorem div_one (x : Rat) : x / 1 = x := by grind

theorem mixed {Legal : A → Prop} (h : (0 : Rat) < total weights ∧ ∀ pair ∈ weights, Legal pair.2) :
    Mixed Legal (inProportion weights) := by
  refine ⟨List.forall_mem_map.2 fun pair mem => ⟨?_, h.2 pair mem⟩, ?_⟩
  · exact Rat.mul_nonneg Rat.natCast_nonneg (Rat.le_of_lt (Rat.inv_pos.2 h.1))
  · have one := average_scaled (weights := weights) (f := fun _ => 1) (fun _ => 1)
      (total weights) 1 fun _ _ => (div_one 1).symm
    rw [average_const, Rat.mul_one, div_one] at one
    exact one.trans (Rat.mul_inv_cancel _ (Rat.ne_of_gt h.1))

/-- A mixed reply yields an average of what pure replies yield, and those are sums of integers. -/
theorem optimal_of_pure {MaxMove : A → Prop} {MinMove : B → Prop} {payoff : A → B → Rat}
    {value : Rat} {p : List (Nat × A)} {q : List (Nat × B)} (entry : A → B → Int) (d : Rat)
    (same : ∀ a b, MaxMove a → MinMove b → payoff a b = entry a b / d)
    (hp : (0 : Rat) < total p ∧ ∀ pair ∈ p, MaxMove pair.2)
    (hq : (0 : Rat) < total q ∧ ∀ pair ∈ q, MinMove pair.2)
    (floor : ∀ b, MinMove b → value ≤ (dot p fun a => entry a b : Int) / total p / d)
    (ceiling : ∀ a, MaxMove a → (dot q fun b => entry a b : Int) / total q / d ≤ value) :
    Optimal MaxMove MinMove payoff value (inProportion p) (inProportion q) := by
  refine ⟨mixed hp, mixed hq, fun mix ⟨legal, one⟩ => ?_, fun mix ⟨legal, one⟩ => ?_⟩
  all_goals
    rw [← Rat.one_mul value, ← one, ← average_const]
    refine average_le fun pair mem => ⟨(legal pair mem).1, ?_⟩
    have reply := (legal pair mem).2
  · rw [inProportion, average_scaled (entry · pair.2) _ d fun x h => same _ _ (hp.2 x h) reply]
    exact floor _ reply
  · rw [inProportion, average_scaled (entry pair.2) _ d fun x h => same _ _ reply (hq.2 x h)]
    exact ceiling _ reply
end

theorem one_more {P : Nat → Prop} {n : Nat} (last : P n) (rest : ∀ i, i < n → P i) :
    ∀ i, i < n + 1 → P i :=
  Nat.forall_lt_succ_right.2 ⟨rest, last⟩

/-- Prove `∀ i < n, P i` by having the kernel compute each case apart, which bounds its memory. -/
macro "each_of" n:num : tactic => `(tactic|
  (iterate $$n refine one_more (by decide +kernel) ?_
   exact fun _ h => absurd h (Nat.not_lt_zero _)))

/-- The number at a place of a list that is packed into one number, in so many bits apiece. -/
def unpack (packed bits place : Nat) : Nat :=
  Nat.mod (Nat.shiftRight packed (Nat.mul bits place)) (Nat.pow 2 bits)
