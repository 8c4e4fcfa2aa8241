/-- The entries of the table are what the $maximiser player wins, and the value is $brief.
Rows and columns count from 0. -/
def SolutionOf (table : List (List Rat)) (row column : List (Rat × Nat)) : Prop :=
  Optimal (· < $maximiser_moves) (· < $minimiser_moves) (fun $moves => table[i]![j]!) ($value) $maximiser $minimiser

$table

def Solution := SolutionOf table
