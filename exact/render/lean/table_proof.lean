/-- The table again, packed so that the kernel finds an entry in one step. -/
def packed : Nat := $packed

def entry (i j : Nat) : Int := Int.subNatNat (unpack packed $bits (Nat.add (Nat.mul i $columns) j)) $offset

theorem same_rows : ∀ i, i < $rows →
    table[i]! = (List.range $columns).map fun j => mkRat (entry i j) $denominator := by
  each_of $rows

theorem same (i j : Nat) (hi : i < $rows) (hj : j < $columns) :
    table[i]![j]! = entry i j / ($denominator : Nat) := by
  rw [same_rows i hi, getElem!_pos _ j (by simpa using hj), List.getElem_map, List.getElem_range,
    Rat.mkRat_eq_div]

theorem solved : Solution row column :=
  optimal_of_pure (fun $moves => entry i j) ($denominator : Nat)
    (fun $moves _ _ => same i j (by assumption) (by assumption))
    (by decide +kernel) (by decide +kernel) (by each_of $minimiser_moves) (by each_of $maximiser_moves)
