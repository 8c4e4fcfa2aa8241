/-- The guesser's plan: a guess, with a plan for the answer "lower" and one for "higher". -/
inductive Tree where
  | stop
  | guess (number : Nat) (lower higher : Tree)

/-- Whether the plan ever guesses the hidden number `x`. -/
def Tree.finds (x : Nat) : Tree → Bool
  | stop => false
  | guess g lower higher => if x < g then lower.finds x else if g < x then higher.finds x else true

/-- How many guesses the plan makes when `x` is hidden, the right one included. -/
def Tree.guesses (x : Nat) : Tree → Nat
  | stop => 0
  | guess g lower higher =>
    1 + if x < g then lower.guesses x else if g < x then higher.guesses x else 0

abbrev Hidden (x : Nat) : Prop := 1 ≤ x ∧ x ≤ $n

def FindsAll (tree : Tree) : Prop := ∀ x, Hidden x → tree.finds x

/-- The hider (`row`) picks from 1 to $n and wins 1 for each guess. The guesser (`column`) may
use any plan that finds every such number. The value is $brief. -/
def Solution (row : List (Rat × Nat)) (column : List (Rat × Tree)) : Prop :=
  Optimal Hidden FindsAll (fun x tree => tree.guesses x) ($value) row column
