/-! ## 3. The proof -/

section
variable {A B : Type} {mix : List (Rat × A)} {f g : A → Rat}

theorem average_le (signs : ∀ pair ∈ mix, 0 ≤ pair.1) (h : ∀ pair ∈ mix, f pair.2 ≤ g pair.2) :
    average mix f ≤ average mix g := by
  induction mix with
  | nil => simp [average]
  | cons pair rest ih =>
    have head := Rat.mul_le_mul_of_nonneg_left (h pair (by simp)) (signs pair (by simp))
    have tail := ih (fun p hp => signs p (by simp [hp])) (fun p hp => h p (by simp [hp]))
    simp only [average, List.map_cons, List.sum_cons] at *
    grind

theorem average_add : average mix (fun a => f a + g a) = average mix f + average mix g := by
  induction mix <;> simp only [average, List.map_cons, List.sum_cons, List.map_nil] at * <;> grind

theorem average_const (c : Rat) : average mix (fun _ => c) = (mix.map Prod.fst).sum * c := by
  induction mix <;> simp only [average, List.map_cons, List.sum_cons, List.map_nil] at * <;> grind

/-- A mixed reply yields an average of what pure replies yield. -/
theorem optimal_of_pure {MaxMove : A → Prop} {MinMove : B → Prop} {payoff : A → B → Rat}
    {value : Rat} {p : List (Rat × A)} {q : List (Rat × B)}
    (hp : Mixed MaxMove p) (hq : Mixed MinMove q)
    (floor : ∀ b, MinMove b → value ≤ average p fun a => payoff a b)
    (ceiling : ∀ a, MaxMove a → (average q fun b => payoff a b) ≤ value) :
    Optimal MaxMove MinMove payoff value p q := by
  refine ⟨hp, hq, fun mix ⟨legal, total⟩ => ?_, fun mix ⟨legal, total⟩ => ?_⟩
  · have := average_le (f := fun _ => value) (g := fun b => average p fun a => payoff a b)
      (fun x h => (legal x h).1) (fun x h => floor _ (legal x h).2)
    simpa [average_const, total] using this
  · have := average_le (g := fun _ => value) (f := fun a => average q fun b => payoff a b)
      (fun x h => (legal x h).1) (fun x h => ceiling _ (legal x h).2)
    simpa [average_const, total] using this
end

theorem one_more {P : Nat → Prop} {n : Nat} (last : P n) (rest : ∀ i, i < n → P i) :
    ∀ i, i < n + 1 → P i := by grind

/-- Prove `∀ i < n, P i` by having the kernel compute each case apart, which bounds its memory. -/
macro "each_of" n:num : tactic => `(tactic|
  (iterate $$n refine one_more (by decide +kernel) ?_
   exact fun _ h => absurd h (Nat.not_lt_zero _)))
