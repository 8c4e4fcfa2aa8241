/-- Numfield's carry plus bonus. -/
def K : Int := $k

/-- What a bid receives, less the bid. A pass is the bid 0, and division rounds down. -/
def profit (bid other : Nat) : Int :=
  if bid = 0 ∨ bid = other then 0
  else if other = 0 then K
  else if bid > other then 2 * (bid + other + K) / 3 - bid
  else (bid + other + K) / 3 - bid

def payoff (bid other : Nat) : Rat := (profit bid other - profit other bid : Int)

/-- Both players pass or bid from 1 to 99, and the value is $brief. -/
def Solution (row column : List (Rat × Nat)) : Prop :=
  Optimal (· < 100) (· < 100) payoff ($value) row column
