/-! ## 2. The strategies -/

/-- The weighted sum of `f` under a list of (weight, move) pairs. -/
def dot {Move : Type} (weights : List (Nat × Move)) (f : Move → Int) : Int :=
  weights.rec 0 fun pair _ rest => Int.add (Int.mul (.ofNat pair.1) (f pair.2)) rest

def total {Move : Type} (weights : List (Nat × Move)) : Int := dot weights fun _ => 1

/-- Play each move with a probability in proportion to its weight. -/
def inProportion {Move : Type} (weights : List (Nat × Move)) : List (Rat × Move) :=
  weights.map fun pair => (pair.1 / total weights, pair.2)
